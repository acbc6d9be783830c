// Package heavy makes the uploads that cost a server the most, for `make bench` and `make soak`. All of it is made up.
package heavy

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/synthetic"
)

// The ids of the benchmarks that the uploads are for.
const (
	Descriptors = "synthetic"
	Ratings     = "synthetic-rated"
)

// Upload is a file to submit.
type Upload struct {
	Name, Benchmark string
	// Refusal is how the limit that it passes is named. It is "" for one that lies inside the default limits.
	Refusal string
	write   func(*bufio.Writer) error
}

// Save writes the upload to a file.
func (u Upload) Save(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	return errors.Join(u.write(out), out.Flush(), file.Close())
}

// RatingsBenchmark is the synthetic benchmark's prompts, to be rated by people.
func RatingsBenchmark() *benchmark.Benchmark {
	b := synthetic.Benchmark()
	b.ID, b.Method, b.Protocol, b.Countries = Ratings, "ratings", benchmark.Protocol{}, nil
	b.Dimensions = []benchmark.Dimension{{ID: "fit"}}
	for i := range b.Prompts {
		b.Prompts[i].References = nil
	}
	return b
}

// Worst lists uploads that are past a limit, and then those that come as near as they can to the limits that drive memory.
func Worst() []Upload {
	return append([]Upload{
		{"5,000 samples of 1,000 distinct descriptors", Descriptors, "distinct descriptors",
			gzipped(records(5_000, 576, described(1_000, 5_000_000, 10)))},
		{"2,000 texts of 1 MB", Descriptors, "of text, which is the limit",
			gzipped(records(2_000, 576, func(int) string { return `"refused":true,"text":"` + strings.Repeat("a", 1_000_000) + `"` }))},
		alike(),
		{"the fullest prompts", Descriptors, "", gzipped(records(50_000, 25, described(100, 1_000_000, 18)))},
		{"the longest descriptors, of distinct words", Descriptors, "", gzipped(records(2_600, 576, described(100, 67_000, 495)))},
		{"the longest texts", Descriptors, "", gzipped(records(1_330, 2, func(sample int) string {
			return `"descriptors":{},"text":"` + wording(sample, 100_000) + `"`
		}))},
		{"the most external metrics", Descriptors, "", gzipped(records(200_000, 576, measured))},
		{"the most ratings, raters and comments", Ratings, "", gzipped(records(200_000, 576, rated))},
	}, Heaviest()...)
}

// Heaviest is those of Worst that take the most memory. Both are at the limits on samples, values, wordings and bytes at once.
func Heaviest() []Upload {
	return []Upload{
		{"the fullest table", Descriptors, "", gzipped(table(200_000, 25, 1_000_000, 18))},
		{"the fullest records, with the largest pictures", Descriptors, "", largestPictures},
	}
}

// alike is a small gzip of many samples that say the same.
func alike() Upload {
	same := described(25, 25, 18)(0)
	return Upload{"200,000 samples that are alike", Descriptors, "", gzipped(records(200_000, 576, func(int) string { return same }))}
}

func gzipped(write func(*bufio.Writer) error) func(*bufio.Writer) error {
	return func(file *bufio.Writer) error {
		packed := gzip.NewWriter(file)
		return errors.Join(buffered(packed, write), packed.Close())
	}
}

// buffered lets write ignore its errors, the first of which Flush gives.
func buffered(to io.Writer, write func(*bufio.Writer) error) error {
	out := bufio.NewWriter(to)
	return errors.Join(write(out), out.Flush())
}

// records deals samples out over the first so many prompts. fields gives the rest of each record.
func records(samples, prompts int, fields func(sample int) string) func(*bufio.Writer) error {
	return func(out *bufio.Writer) error {
		ids := synthetic.Benchmark().PromptIDs()
		for sample := range samples {
			_, _ = fmt.Fprintf(out, `{"prompt":%q,"sample":%d,%s}`+"\n", ids[sample%prompts], sample/prompts, fields(sample))
		}
		return nil
	}
}

var dimensions = []string{"setting", "objects", "attire", "interaction", "spatial"}

// described gives each sample the next so many wordings of a vocabulary.
func described(count, vocabulary, length int) func(sample int) string {
	return func(sample int) string {
		lists := map[string][]string{}
		for i := range count {
			dimension := dimensions[i%len(dimensions)]
			lists[dimension] = append(lists[dimension], wording((sample*count+i)%vocabulary, length))
		}
		encoded, _ := json.Marshal(lists) // texts always can be
		return `"descriptors":` + string(encoded)
	}
}

// table is described in the long form.
func table(samples, count, vocabulary, length int) func(*bufio.Writer) error {
	return func(out *bufio.Writer) error {
		ids := synthetic.Benchmark().PromptIDs()
		_, _ = out.WriteString("prompt,sample,dimension,descriptor\n")
		for row := range samples * count {
			sample := row / count
			_, _ = fmt.Fprintf(out, "%s,%d,%s,%s\n",
				ids[sample%len(ids)], sample/len(ids), dimensions[row%len(dimensions)], wording(row%vocabulary, length))
		}
		return nil
	}
}

func measured(sample int) string {
	var metrics []string
	for i := range 10 {
		metrics = append(metrics, fmt.Sprintf(`%q:0.%d`, wording(sample*10+i, 10), sample))
	}
	return `"refused":true,"external":{` + strings.Join(metrics, ",") + "}"
}

func rated(sample int) string {
	var ratings []string
	for i := range 8 {
		number := (sample*8 + i) % 499_000
		ratings = append(ratings, fmt.Sprintf(`{"rater":"%d","scores":{"fit":%d},"tags":["%d"],"comment":%q}`,
			number, i%2, i, wording(number, 12)))
	}
	return `"ratings":[` + strings.Join(ratings, ",") + "]"
}

// wording is a text of random words of five letters. Each number gives another, and always the same.
func wording(number, length int) string {
	random := rand.NewPCG(1, uint64(number))
	letters := strconv.AppendInt(make([]byte, 0, length), int64(number), 36)
	for inWord := 5; len(letters) < length; inWord++ {
		if inWord == 5 && len(letters) < length-1 {
			letters, inWord = append(letters, ' '), 0
		}
		letters = append(letters, byte('a'+random.Uint64()%26))
	}
	return string(letters)
}
