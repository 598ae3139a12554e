//! TEMPORARY
pub static mut KNOBS: [i32; 128] = [i32::MIN; 128];
pub fn init() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for pair in std::env::var("K").unwrap_or_default().split(',').filter(|s| !s.is_empty()) {
            let (i, v) = pair.split_once('=').unwrap();
            unsafe { KNOBS[i.parse::<usize>().unwrap()] = v.parse().unwrap() };
        }
    });
}
#[inline(always)]
pub fn k(i: usize, default: i32) -> i32 {
    if cfg!(fixed) {
        return default;
    }
    let v = unsafe { KNOBS[i] };
    if v == i32::MIN { default } else { v }
}
