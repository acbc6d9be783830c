package intake_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/intake"
	"cultureboard/internal/intake/media"
	"cultureboard/internal/method/registry"
)

func TestEachLimitOnAnEntryHoldsAtItsValueAndStopsTheReadingPastIt(t *testing.T) {
	const content = `{"prompt": "fr-dinner", "descriptors": {"objects": ["cup", "tea"]}, "text": "ẹ̀bà"}
{"prompt": "fr-dinner", "sample": 1, "descriptors": {"objects": ["cup", "rug"]}, "external": {"m": 1}}
{"prompt": "ir-dinner", "descriptors": {"objects": ["pots"]}}
`
	b, exact := exampleBenchmark(t, "descriptors"), intake.DefaultLimits()
	exact.Entry = intake.EntryLimits{
		Bytes: must(intake.ReadResults(file(content), b, exact)).Bytes, TextLength: 4,
		Values: 6, Wordings: 4, WordingBytes: 13, PromptSamples: 2, PromptValues: 5,
	}
	if results := must(intake.ReadResults(file(content), b, exact)); results.Share != 1 || results.Large {
		t.Errorf("at the limits, its share is %v and it is large: %v", results.Share, results.Large)
	}
	for want, tighten := range map[string]func(*intake.EntryLimits){
		"line 3: the entry's samples come to more than":             func(l *intake.EntryLimits) { l.Bytes-- },
		"line 3: the entry has more than 5 descriptors, answers":    func(l *intake.EntryLimits) { l.Values-- },
		"line 3: the entry has more than 3 distinct descriptors":    func(l *intake.EntryLimits) { l.Wordings-- },
		"line 3: …distinct descriptors…come to more than 12 bytes":  func(l *intake.EntryLimits) { l.WordingBytes-- },
		`line 2: prompt "fr-dinner" has more than 1 sample, which`:  func(l *intake.EntryLimits) { l.PromptSamples-- },
		`line 2: prompt "fr-dinner" has more than 4 descriptors, a`: func(l *intake.EntryLimits) { l.PromptValues-- },
	} {
		limits := exact
		tighten(&limits.Entry)
		_, err := intake.ReadResults(file(content+"a line that would be reported if it were read"), b, limits)
		hasProblems(t, err, want)
	}
	exact.Entry.TextLength--
	_, err := intake.ReadResults(file(content), b, exact)
	hasProblems(t, err, "line 1: text: is 4 characters long; the limit is 3")
}

func TestEveryMethodsEvidenceCountsTowardsTheLimits(t *testing.T) {
	limits := intake.DefaultLimits()
	limits.Entry.Values = 3
	for _, method := range registry.Names() {
		for _, content := range []string{string(examples.For(method).Results), exampleTable(method)} {
			_, err := intake.ReadResults(file(content), exampleBenchmark(t, method), limits)
			hasProblems(t, err, "more than 3 descriptors, answers, ratings")
		}
	}
	b, limits := exampleBenchmark(t, "ratings"), intake.DefaultLimits()
	limits.Entry.TextLength, limits.Entry.Wordings = 5, 3
	rated := fmt.Sprintf(`{"prompt": %q, "ratings": [{"scores": {}, "rater": "r", "tags": ["t"], "words": ["w"], "comment": "A word"}]}`, b.Prompts[0].ID)
	_, err := intake.ReadResults(file(rated), b, limits)
	hasProblems(t, err, "comment: is 6 characters long; the limit is 5", "more than 3 distinct")
}

func TestWhatIsHeldBeforeItIsASampleIsBoundedToo(t *testing.T) {
	b, limits := exampleBenchmark(t, "facets"), intake.DefaultLimits()
	limits.Entry.Bytes, limits.Entry.Pixels = 10<<10, 2_000_000
	long := strings.Repeat("a", 6<<10)
	for name, c := range map[string]struct {
		content string
		want    []string
	}{
		"a table's rows": {"prompt,facet\n" + strings.Repeat("fr-describe,cuisine\n", 5000), []string{"samples come to more than 10 KiB"}},
		"unpacked text":  {gzipped(strings.Repeat("\n", 41<<10)), []string{"unpacks to more than 40 KiB of text"}},
		"shared texts":   {workbook([][]string{{"prompt", "facet"}, {long}}, nil), []string{"distinct texts or 5 KiB of them"}},
		"unknown prompts": {strings.Repeat(`{"prompt": "no", "text": "`+long+`"}`+"\n", 5),
			[]string{"line 1: prompt…on lines 1 and 2", "line 2: …samples come to more than 10 KiB"}},
		// The pictures are cut short, which decoding them would report.
		"pixels": {zipped("a", naming("a.png", "b.png"), "a.png", string(picture(1001)[:60]), "b.png", string(picture(1000)[:60])),
			[]string{"images come to more than 2 megapixels"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := intake.ReadResults(file(c.content), b, limits)
			hasProblems(t, err, c.want...)
		})
	}
}

func TestAFileIsLargeByWhatItUnpacksTo(t *testing.T) {
	b, records, padding := exampleBenchmark(t, "facets"), naming(""), strings.Repeat(" ", 13<<20)
	book := workbook(rowsOf(exampleTable("facets")), nil)
	manyFiles := []string{"a", records}
	for i := range 200 {
		manyFiles = append(manyFiles, fmt.Sprint(i), "")
	}
	errLarge := errors.New("it is large")
	for name, c := range map[string]struct {
		content string
		want    error
	}{
		"a small gzip":     {gzipped(records), nil},
		"a small workbook": {book, nil},
		"a small picture":  {zipped("a", naming("a.png"), "a.png", string(picture(100))), nil},
		"a long text":      {records + padding, errLarge},
		"a gzip":           {gzipped(records + padding), errLarge},
		"a gzip in a zip":  {zipped("a", gzipped(records+padding)), errLarge},
		"a workbook":       {withSheet(book, func(xml string) string { return xml + padding }), errLarge},
		"many files":       {zipped(manyFiles...), errLarge},
		"a huge picture":   {zipped("a", naming("a.png"), "a.png", string(picture(3000)[:60])), errLarge},
	} {
		check := intake.Check{OnLarge: func() error { return errLarge }}
		if _, err := check.ReadResults(t.Context(), file(c.content), b, intake.DefaultLimits()); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestCancellingIsNotTakenForADamagedFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	check := intake.Check{OnLarge: func() error { cancel(); return nil }}
	content := gzipped(naming("") + strings.Repeat("\n", 14<<20))
	if _, err := check.ReadResults(ctx, file(content), exampleBenchmark(t, "facets"), intake.DefaultLimits()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestUnpackingUsesItsOwnFolderAndLeavesNothing(t *testing.T) {
	limits := intake.DefaultLimits()
	limits.UnpackDir = filepath.Join(t.TempDir(), "uploads")
	t.Setenv("TMPDIR", filepath.Join(limits.UnpackDir, "absent"))
	content := zipped("a", gzipped(workbook(rowsOf(exampleTable("facets")), nil)))
	must(intake.ReadResults(file(content), exampleBenchmark(t, "facets"), limits))
	if left := must(os.ReadDir(limits.UnpackDir)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestSavedResultsComeBackTheSame(t *testing.T) {
	made, loaded := media.NewThumbnails(t.TempDir()), media.NewThumbnails(t.TempDir())
	defer made.Close()
	defer loaded.Close()
	records := naming("a.png", "b.png") + `{"prompt": "fr-describe", "sample": "z", "refused": true, "human": 0, "external": {"m": 0}, "text": "<\n>"}`
	given := file(zipped("run/results", records, "run/a.png", string(picture(2)), "run/b.png", string(picture(3))))
	want := must(intake.Check{Thumbnails: made}.ReadResults(t.Context(), given, exampleBenchmark(t, "facets"), intake.DefaultLimits()))
	var saved bytes.Buffer
	must(0, want.Save(&saved))

	got := must(must(intake.OpenSaved(bytes.NewReader(saved.Bytes()))).Results(t.Context(), loaded))
	must(0, got.FindMedia(given))
	if !reflect.DeepEqual(got.Samples, want.Samples) || !reflect.DeepEqual(got.Media, want.Media) || got.Evidence != want.Evidence {
		t.Errorf("got %+v, want %+v", got, want)
	}
	last := got.Media[1]
	if !bytes.Equal(must(loaded.Get(last.Thumbnail)), must(made.Get(last.Thumbnail))) ||
		!bytes.Equal(must(io.ReadAll(must(got.MediaFiles.Open(last.Path)))), picture(3)) {
		t.Error("a picture or its thumbnail has changed")
	}
}
