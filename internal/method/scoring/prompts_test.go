package scoring_test

import (
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/compressed"
	"cultureboard/internal/dataset/synthetic"
	"cultureboard/internal/method"
	"cultureboard/internal/method/descriptors"
	"cultureboard/internal/method/scoring"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func someOfSynthetic(prompts, samplesPerPrompt int) (*benchmark.Benchmark, []benchmark.Sample) {
	b := synthetic.Benchmark()
	b.Prompts = b.Prompts[:prompts]
	return b, must(synthetic.Run(b, synthetic.Options{Number: 1, SamplesPerPrompt: samplesPerPrompt, Vocabulary: 20_000})).Samples
}

func TestTheNumberOfCoresChangesNoByte(t *testing.T) {
	b, samples := someOfSynthetic(40, 5)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := must(scoring.Score(t.Context(), b, descriptors.New(b), samples, method.Tools{}))
	runtime.GOMAXPROCS(8)
	if got := must(scoring.Score(t.Context(), b, descriptors.New(b), samples, method.Tools{})); !reflect.DeepEqual(got, want) {
		t.Error("one core and eight give different scorings")
	}
}

func TestBlocksAreCompressedAndUncompressedOnesAreStillRead(t *testing.T) {
	b, samples := someOfSynthetic(1, 30)
	scored := must(scoring.Score(t.Context(), b, descriptors.New(b), samples, method.Tools{}))
	block := scored.Blocks[0]
	plain := scoring.Block{Findings: must(compressed.Unpack(block.Findings)), Measures: must(compressed.Unpack(block.Measures))}
	if len(block.Findings) >= len(plain.Findings) || len(block.Measures) >= len(plain.Measures) || !bytes.HasPrefix(plain.Measures, []byte("[{")) {
		t.Errorf("%d and %d bytes became %d and %d", len(plain.Findings), len(plain.Measures), len(block.Findings), len(block.Measures))
	}
	terms := must(scoring.DecodeTerms(must(compressed.Unpack(scored.Terms.Encode()))))
	if !reflect.DeepEqual(must(plain.ReadFindings(terms)), must(block.ReadFindings(scored.Terms))) ||
		!reflect.DeepEqual(must(plain.ReadMeasures()), must(block.ReadMeasures())) {
		t.Error("the two forms read differently")
	}
}

// checksums is an embedder that notes the most texts that it was asked for at once.
type checksums struct{ most int }

func (c *checksums) Embed(_ context.Context, _ string, texts []string) (vectors [][]float32, _ error) {
	c.most = max(c.most, len(texts))
	for _, text := range texts {
		sum := crc32.ChecksumIEEE([]byte(text))
		vectors = append(vectors, []float32{1 + float32(sum%251), float32(sum%241) - 120})
	}
	return vectors, nil
}

func TestAnEntrysVectorsAreHeldAStretchAtATime(t *testing.T) {
	b, samples := someOfSynthetic(3, 10)
	b.Protocol = benchmark.Protocol{Matcher: descriptors.Embedding, EmbeddingModel: "made-up"}
	const perSample = 900
	for i := range samples {
		var described []string
		for n := range perSample {
			described = append(described, fmt.Sprint("thing ", i, " ", n))
		}
		samples[i] = must(benchmark.WithEvidence(samples[i], descriptors.Evidence{Descriptors: map[string][]string{"objects": described}}))
	}
	embedder := &checksums{}
	var said strings.Builder
	tools := method.Tools{Embedder: embedder, Progress: &said}
	whole := must(scoring.Score(t.Context(), b, descriptors.New(b), samples, tools))
	if embedder.most >= perSample*len(samples) {
		t.Errorf("%d vectors were held at once", embedder.most)
	}
	if said.String() != "Matching samples 1 to 23 of 30\nMatching samples 24 to 30 of 30\n" {
		t.Errorf("said %q", said.String())
	}
	// The stretch ends within the last prompt.
	alone := must(scoring.Score(t.Context(), b, descriptors.New(b), samples[20:], tools))
	if !reflect.DeepEqual(must(whole.Blocks[2].ReadFindings(whole.Terms)), must(alone.Blocks[0].ReadFindings(alone.Terms))) {
		t.Error("a prompt across two stretches has other findings than by itself")
	}
}
