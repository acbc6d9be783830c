package evaluate

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

const (
	textModality = "text"
	// promptCopy is the file in which generators, such as the AHEaD tool's, save a prompt beside its samples.
	promptCopy = "prompt.txt"
)

// extensions lists the kinds of file that can hold a sample, by modality.
var extensions = map[string][]string{
	"image":      {".png", ".jpg", ".jpeg", ".webp", ".gif"},
	"video":      {".mp4", ".m4v", ".webm", ".gif"},
	textModality: {".txt", ".md"},
}

// folderReader matches files to prompts as <prompt>.<extension> or <prompt>/<sample>.<extension>. An id may hold slashes.
type folderReader struct {
	root      string
	accepted  []string
	benchmark *benchmark.Benchmark
	prompts   record.Choices
	// unmatched is the files that are skipped, and problems is those that stop the run.
	unmatched, problems benchmark.Problems
	files               map[sampleKey]string
	samples             []*sample
}

type sampleKey struct{ prompt, sample string }

func keyOf(prompt *benchmark.Prompt, id string) sampleKey {
	return sampleKey{prompt.ID, text.Fold(id)}
}

func promptChoices(b *benchmark.Benchmark) record.Choices {
	return record.NewPromptChoices(b.PromptIDs()...)
}

func (r *run) readFolder(root string, accepted []string) ([]*sample, error) {
	f := &folderReader{root: root, accepted: accepted, benchmark: r.Benchmark, prompts: promptChoices(r.Benchmark)}
	f.files = map[sampleKey]string{}
	f.problems.File = root
	if err := f.walk("", nil); err != nil {
		return nil, err
	}
	if f.unmatched.Count > 0 {
		r.session.Note("warning: passing over %s in %s:", text.Count(f.unmatched.Count, "file"), root)
		for _, file := range f.unmatched.List {
			r.session.Note("  %s", file)
		}
		if more := f.unmatched.Count - len(f.unmatched.List); more > 0 {
			r.session.Note("  and %s more", text.Number(more))
		}
	}
	if len(f.samples) == 0 && f.problems.Count == 0 {
		return nil, fmt.Errorf("%s holds no samples; name them for their prompts, as in %[2]s%[3]s or %[2]s/1%[3]s",
			root, r.Benchmark.Prompts[0].ID, accepted[0])
	}
	return f.samples, f.problems.Err()
}

// walk follows links, since a folder of samples is often put together from them, but not round in a circle.
func (f *folderReader) walk(folder string, above []os.FileInfo) error {
	entries, err := os.ReadDir(filepath.Join(f.root, folder))
	if err != nil {
		return err
	}
	here, err := os.Stat(filepath.Join(f.root, folder))
	if err != nil || slices.ContainsFunc(above, func(other os.FileInfo) bool { return os.SameFile(here, other) }) {
		return err
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if isClutter(entry.Name()) {
			continue
		}
		if info, err := os.Stat(filepath.Join(f.root, name)); err != nil || !info.IsDir() {
			f.match(name)
		} else if err := f.walk(name, append(above, here)); err != nil {
			return err
		}
	}
	return nil
}

func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

func (f *folderReader) match(name string) {
	stem, quoted := strings.TrimSuffix(name, path.Ext(name)), text.Quote(name)
	whole, namedForPrompt := f.prompts.Find(stem)
	at, inPromptFolder := f.prompts.Find(path.Dir(stem))
	id := text.CollapseSpace(path.Base(stem))
	isPromptCopy := inPromptFolder && !namedForPrompt && strings.EqualFold(path.Base(name), promptCopy)
	switch {
	case isPromptCopy && f.benchmark.Modality != textModality:
	case isPromptCopy:
		f.unmatched.Addf(0, "", "%s is taken for a copy of the prompt; if it is the model's answer, rename it", quoted)
	case !slices.Contains(f.accepted, strings.ToLower(path.Ext(name))):
		f.unmatched.Addf(0, "", "%s does not end in any of %s", quoted, strings.Join(f.accepted, " "))
	case namedForPrompt && inPromptFolder:
		f.problems.Addf(0, "", "%s could be a sample of %s or of %s; list the samples in a manifest", quoted,
			text.Quote(f.benchmark.Prompts[whole].ID), text.Quote(f.benchmark.Prompts[at].ID))
	case namedForPrompt:
		f.add(name, &f.benchmark.Prompts[whole], "0")
	case !inPromptFolder:
		f.skip(name, stem)
	case id == "", !utf8.ValidString(id), strings.ContainsFunc(id, unicode.IsControl),
		utf8.RuneCountInString(id) > record.MaxIDLength:
		f.problems.Addf(0, "", "%s has a name that cannot be a sample's id; rename it", quoted)
	default:
		f.add(name, &f.benchmark.Prompts[at], id)
	}
}

func (f *folderReader) skip(name, stem string) {
	problem := benchmark.Problem{Cause: text.Quote(name) + " matches no prompt"}
	if !f.unmatched.Full() {
		if path.Dir(stem) != "." {
			stem = path.Dir(stem)
		}
		problem.Nearest = f.prompts.Likely(stem)
	}
	f.unmatched.Add(problem)
}

func (f *folderReader) add(name string, prompt *benchmark.Prompt, id string) {
	if first, repeated := f.files[keyOf(prompt, id)]; repeated {
		f.problems.Addf(0, "", "%s and %s are both %s; rename one", text.Quote(first), text.Quote(name), nameOf(prompt, id))
		return
	}
	f.files[keyOf(prompt, id)] = name
	file := filepath.Join(f.root, name)
	f.samples = append(f.samples, &sample{prompt: prompt, id: id, name: file, path: file})
}
