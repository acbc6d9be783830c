package batch

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"cultureboard/internal/text"
)

// Instructions is what models are told: a text/template per task, in a file named for the task.
type Instructions struct {
	version   int
	templates *template.Template
	// Custom is "" for the built-in instructions, and otherwise a short digest of the files that differ from them.
	Custom string
}

const instructionsExtension = ".txt"

// LoadInstructions reads the built-in files of a version, from instructions/vN. A file of the same name in the
// folder `overrides`, if that is set, replaces each.
func LoadInstructions(builtIn fs.FS, version int, overrides string) (*Instructions, error) {
	folder, err := fs.Sub(builtIn, fmt.Sprintf("instructions/v%d", version))
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(folder, "*"+instructionsExtension)
	if err != nil {
		return nil, err
	}
	given, err := readOverrides(overrides, names)
	if err != nil {
		return nil, fmt.Errorf("--instructions: %w", err)
	}
	instructions, changes := &Instructions{version: version, templates: template.New("")}, ""
	for _, name := range names {
		content, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		source := plainText(content)
		if other, ok := given[name]; ok && other != source {
			source = other
			changes += name + "\x00" + other + "\x00"
		}
		if _, err := instructions.templates.New(name).Parse(source); err != nil {
			return nil, fmt.Errorf("--instructions: %w", err)
		}
	}
	if changes != "" {
		instructions.Custom = fmt.Sprintf("%.4x", sha256.Sum256([]byte(changes)))
	}
	return instructions, nil
}

func readOverrides(folder string, known []string) (map[string]string, error) {
	if folder == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		if filepath.Ext(name) != instructionsExtension || strings.HasPrefix(name, ".") {
			continue
		}
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%s replaces nothing (valid: %s)", text.Quote(name), text.Join(known))
		}
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		texts[name] = plainText(content)
		if texts[name] == "" {
			return nil, fmt.Errorf("%s is empty", name)
		}
	}
	if len(texts) == 0 {
		return nil, fmt.Errorf("%s has none of %s", folder, text.Join(known))
	}
	return texts, nil
}

// plainText makes a file the same whichever editor saved it.
func plainText(content []byte) string {
	return strings.TrimSpace(strings.NewReplacer("\uFEFF", "", "\r\n", "\n").Replace(string(content)))
}

func (i *Instructions) String() string {
	if i.Custom != "" {
		return "custom instructions " + i.Custom
	}
	return fmt.Sprintf("instructions v%d", i.version)
}

// Fill writes a task's instructions from data, which is all that the model can be told.
func (i *Instructions) Fill(task string, data any) (Question, error) {
	var text strings.Builder
	if err := i.templates.ExecuteTemplate(&text, task+instructionsExtension, data); err != nil {
		return Question{}, fmt.Errorf("--instructions: %w", err)
	}
	return Question{Task: task, Text: text.String()}, nil
}

// About puts a text to be judged before the instructions, between tags that it cannot close itself.
func (q Question) About(text string) Question {
	q.Text = "<sample>\n" + strings.ReplaceAll(text, "</sample>", "</ sample>") + "\n</sample>\n\n" + q.Text
	return q
}
