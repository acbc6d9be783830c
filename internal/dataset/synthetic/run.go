package synthetic

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strconv"
	"testing/fstest"

	"cultureboard/internal/benchmark"
)

// Options says which entry to make, and how large.
type Options struct {
	// Number, from 1, seeds the entry and names it "Synthetic 01" and so on.
	Number           int
	SamplesPerPrompt int
	// Vocabulary is how many distinct descriptors the entries share: 20,000 or more, since it holds the references.
	Vocabulary int
	// Pictured gives every sample a picture, which is the same for all of the entry's.
	Pictured bool
}

// PaperScale lists times × 6 entries, alternately of 10 samples a prompt and of 1: times × 19,008 samples.
// The vocabulary grows more slowly, as real ones do: 50,000 at paper scale and 300,000 at ten times.
func PaperScale(times int) []Options {
	vocabulary := int(math.Round(50_000 * math.Pow(6, math.Log10(float64(times)))))
	var entries []Options
	for pair := range 3 * times {
		entries = append(entries,
			Options{Number: 2*pair + 1, SamplesPerPrompt: 10, Vocabulary: vocabulary},
			Options{Number: 2*pair + 2, SamplesPerPrompt: 1, Vocabulary: vocabulary})
	}
	return entries
}

// Crowd lists the entries of a long board for one of the Methods, each with a sample a prompt. Those that people rate have pictures.
func Crowd(method string, entries int) []Options {
	crowd := make([]Options, entries)
	for i := range crowd {
		crowd[i] = Options{Number: i + 1, SamplesPerPrompt: 1, Vocabulary: 50_000, Pictured: method == "ratings"}
	}
	return crowd
}

// Run makes one entry's samples for the prompts of b, which is from Benchmark or BenchmarkOf, or a part of one.
// About a third of the descriptors match a reference. The same options give the same run.
func Run(b *benchmark.Benchmark, options Options) (benchmark.Run, error) {
	if options.Number < 1 || options.SamplesPerPrompt < 1 || options.Vocabulary < referenceVocabulary {
		return benchmark.Run{}, fmt.Errorf("synthetic run %+v: Number and SamplesPerPrompt must be at least 1, and Vocabulary at least %d",
			options, referenceVocabulary)
	}
	random := rand.New(rand.NewPCG(seed, uint64(options.Number)))
	v := newVocabulary(options.Vocabulary)
	m := model{random: random, vocabulary: v, draw: v.sampler(random), hitRate: 0.26 + 0.14*random.Float64()}
	run := benchmark.Run{
		Details: benchmark.Details{
			Model:        fmt.Sprintf("Synthetic %02d", options.Number),
			Organisation: "Synthetic Works (made up)",
			Judge:        "Synthetic judge",
			Notes:        "A made-up model whose samples are drawn at random.",
			Relationship: benchmark.ThirdParty,
		},
		Samples: make([]benchmark.Sample, 0, len(b.Prompts)*options.SamplesPerPrompt),
	}
	for _, prompt := range b.Prompts {
		for n := range options.SamplesPerPrompt {
			sample, err := m.sample(b, prompt, strconv.Itoa(n))
			if err != nil {
				return benchmark.Run{}, err
			}
			run.Samples = append(run.Samples, sample)
		}
	}
	if options.Pictured {
		return withPicture(run, options.Number)
	}
	return run, nil
}

func withPicture(run benchmark.Run, number int) (benchmark.Run, error) {
	const path = "picture.png"
	plain := color.Palette{color.RGBA{R: uint8(37 * number), G: uint8(59 * number), B: uint8(83 * number), A: 255}}
	var picture bytes.Buffer
	err := png.Encode(&picture, image.NewPaletted(image.Rect(0, 0, 64, 64), plain))
	run.Media = fstest.MapFS{path: {Data: picture.Bytes()}}
	for i := range run.Samples {
		run.Samples[i].Media = path
	}
	return run, err
}

// model draws one entry's samples.
type model struct {
	random     *rand.Rand
	vocabulary vocabulary
	draw       func() int
	// hitRate is the chance that a descriptor is taken from the references, before country and luck.
	hitRate float64
}

func (m model) sample(b *benchmark.Benchmark, prompt benchmark.Prompt, id string) (benchmark.Sample, error) {
	hitRate := m.hitRate + 0.08*m.random.NormFloat64()
	if b.Countries[prompt.Country].Group == benchmark.North {
		hitRate += 0.05
	}
	evidence := m.evidence(b, prompt, hitRate)
	return benchmark.WithEvidence(benchmark.Sample{
		Prompt:   prompt.ID,
		ID:       id,
		Human:    new(1 + math.Round(4*m.around(1.5*hitRate, 0.12))),
		External: map[string]float64{"mock_prompt_match": m.around(0.2+0.2*hitRate, 0.05)},
	}, evidence)
}

// around is a noisy value from 0 to 1, in thousandths.
func (m model) around(centre, deviation float64) float64 {
	return math.Round(1000*max(0, min(1, centre+deviation*m.random.NormFloat64()))) / 1000
}
