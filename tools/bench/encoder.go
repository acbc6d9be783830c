//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/llm/encoder"
	"cultureboard/internal/method/descriptors"
)

// standIn names a model that has the shape of all-MiniLM-L6-v2, and random weights.
const standIn = "made-up-encoder"

func python() string { return cmp.Or(os.Getenv("CULTUREBOARD_TEST_PYTHON"), "python3") }

// reference runs the script that makes such models, and times ONNX Runtime on them.
func reference(args ...string) (printed string, err error) {
	var complaints strings.Builder
	command := exec.Command(python(), append([]string{"internal/llm/encoder/testdata/reference.py"}, args...)...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w (CULTUREBOARD_TEST_PYTHON names a Python that has what the script needs)\n%s", command, err, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}

// encoder measures the built-in encoder on the descriptors of a paper-scale entry.
func (b *bench) encoder(s *site) error {
	phrases, err := distinctDescriptors(largeEntry(1))
	if err != nil {
		return err
	}
	some, folder := phrases[:5000], filepath.Join(b.scratch, "models", standIn)
	allFile, someFile := filepath.Join(b.scratch, "phrases.txt"), filepath.Join(b.scratch, "some-phrases.txt")
	if err := errors.Join(writeLines(allFile, phrases), writeLines(someFile, some)); err != nil {
		return err
	}
	if _, err := reference("model", folder, "full", allFile); err != nil {
		return err
	}
	model, err := encoder.Load(os.DirFS(folder))
	if err != nil {
		return err
	}
	if err := b.embeddedEntry(s, filepath.Dir(folder), len(phrases)); err != nil {
		return err
	}
	for _, threads := range slices.Compact([]int{1, runtime.NumCPU()}) {
		var ours, theirs float64
		// They take turns, and the best run of each counts, since a machine's speed varies.
		for range 3 {
			printed, err := reference("rate", folder, someFile, strconv.Itoa(threads))
			rate, parseErr := strconv.ParseFloat(printed, 64)
			if err := cmp.Or(err, parseErr); err != nil {
				return err
			}
			theirs, ours = max(theirs, rate), max(ours, encodingRate(model, some, threads))
		}
		b.table.add(fmt.Sprintf("The built-in encoder on short phrases, threads: %d", threads), "≥ 0.8 × ONNX Runtime", ours >= 0.8*theirs,
			"%.2f × (%.0f a second against %.0f)", ours/theirs, ours, theirs)
	}
	return nil
}

// distinctDescriptors gives them in a random order, which is the same each time.
func distinctDescriptors(options synthetic.Options) ([]string, error) {
	run, err := synthetic.Run(synthetic.Benchmark(), options)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, sample := range run.Samples {
		evidence, err := benchmark.EvidenceOf[descriptors.Evidence](sample)
		if err != nil {
			return nil, err
		}
		for _, phrase := range slices.Concat(slices.Collect(maps.Values(evidence.Descriptors))...) {
			seen[phrase] = true
		}
	}
	phrases := slices.Sorted(maps.Keys(seen))
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(phrases), func(i, j int) { phrases[i], phrases[j] = phrases[j], phrases[i] })
	return phrases, nil
}

func writeLines(path string, lines []string) error {
	return os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600)
}

func encodingRate(model *encoder.Model, phrases []string, threads int) float64 {
	var work errgroup.Group
	work.SetLimit(threads)
	began := time.Now()
	for batch := range slices.Chunk(phrases, 256) {
		work.Go(func() error {
			model.Encode(batch)
			return nil
		})
	}
	_ = work.Wait() // none fails
	return float64(len(phrases)) / time.Since(began).Seconds()
}

// embeddedEntry submits a paper-scale entry to a site with no endpoint, twice, and reads some pages now and then meanwhile.
func (b *bench) embeddedEntry(s *site, modelsDir string, distinct int) error {
	embedded := synthetic.Benchmark()
	embedded.ID, embedded.Protocol = "embedded", benchmark.Protocol{Matcher: "embedding", EmbeddingModel: standIn}
	s.flags = append(s.flags, "--models-dir", modelsDir)
	// This entry gives the pages something to show. It comes first, since its file is written over.
	if _, _, err := s.add(synthetic.PaperScale(1)[1]); err != nil {
		return err
	}
	_, results, err := b.results(largeEntry(1))
	if err := errors.Join(err, s.addBenchmark(embedded)); err != nil {
		return err
	}
	ours, made, err := s.serveSettled()
	if err != nil {
		return err
	}
	defer ours.stop()
	submit := func() (time.Duration, error) {
		began := time.Now()
		said, err := exec.Command(s.binary, "submit", "--server", ours.base, "--benchmark", embedded.ID, "--model", "Made-up model", results).CombinedOutput()
		if err != nil {
			return 0, fmt.Errorf("%w\n%s", err, said)
		}
		return time.Since(began), nil
	}
	var first time.Duration
	scored := make(chan error, 1)
	go func() {
		took, err := submit()
		first = took
		scored <- err
	}()
	var timings []timing
	for ; len(scored) == 0; time.Sleep(2 * time.Second) {
		timed, err := ours.timeEach(made.next(len(made.makers()), made.makers()))
		if err != nil {
			return err
		}
		timings = append(timings, timed...)
	}
	if err := <-scored; err != nil {
		return err
	}
	again, err := submit()
	if err != nil {
		return err
	}
	b.table.add("5,760 samples matched by the built-in encoder, through the server", "none", true,
		"%.0f s for %d distinct descriptors, %.0f s once they are cached, %d MB", first.Seconds(), distinct, again.Seconds(), peakMegabytes(ours.command.Process))
	slices.SortFunc(timings, func(a, b timing) int { return cmp.Compare(a.took, b.took) })
	p95, median := percentiles(timings)
	b.table.add("Any page not asked before, meanwhile", "none", true, "p95 %d ms (median %d, slowest %d)",
		p95.Milliseconds(), median.Milliseconds(), timings[len(timings)-1].took.Milliseconds())
	return nil
}
