package route

// Submit is the list of benchmarks to enter, and where the form is sent.
const Submit = "/submit"

// Program is the download of the program that serves the site.
const Program = "/download/cultureboard"

// ToSubmit leads to the steps for entering a benchmark.
func ToSubmit(benchmarkID string) Link { return Link{Path: Submit}.With(Benchmark, benchmarkID) }
