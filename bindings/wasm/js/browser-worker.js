import { server } from "./serve.js";

const serve = server((reply) => postMessage(reply));
addEventListener("message", (event) => serve(event.data));
