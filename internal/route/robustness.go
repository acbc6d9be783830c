package route

// Robustness is the page that asks whether a benchmark's gaps hold.
const Robustness BoardPage = "/robustness"
