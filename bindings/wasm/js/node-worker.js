import { parentPort } from "node:worker_threads";
import { server } from "./serve.js";

const serve = server((reply) => parentPort?.postMessage(reply));
parentPort?.on("message", serve);
