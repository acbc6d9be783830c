package findings

import (
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
	"cultureboard/internal/text"
)

// Hint says how to edit one sample so that its findings go, as the CULTIVate paper does.
type Hint struct {
	Prompt string `json:"prompt"`
	Sample string `json:"sample"`
	// Instruction reads "add …; remove …; tone down …", and is "" where nothing needs mending.
	Instruction string `json:"instruction"`
	// Edits holds the same by verb.
	Edits  map[string][]string `json:"edits"`
	Notice string              `json:"notice,omitempty"`
}

// HasHints reports whether a method's findings can be mended by an instruction.
func HasHints(described *method.Description) bool {
	return slices.ContainsFunc(described.Kinds, func(kind method.FindingKind) bool { return kind.Repair != "" })
}

// HintFor turns a sample's findings into an instruction.
func HintFor(described *method.Description, prompt, sample string, findings []benchmark.Finding) Hint {
	hint := Hint{Prompt: prompt, Sample: sample, Edits: map[string][]string{}}
	var clauses []string
	for _, kind := range described.Kinds {
		var texts []string
		for _, finding := range findings {
			if finding.Kind == kind.ID {
				texts = append(texts, finding.Text)
			}
		}
		texts = text.Distinct(texts)
		if kind.Repair != "" && len(texts) > 0 {
			hint.Edits[kind.Repair] = texts
			clauses = append(clauses, kind.Repair+" "+strings.Join(texts, ", "))
		}
	}
	hint.Instruction = strings.Join(clauses, "; ")
	return hint
}

// Hints lists the hints of all of a scoring's samples, in order.
func Hints(described *method.Description, terms scoring.Terms, blocks []scoring.Block, each func(Hint) error) error {
	slices.SortFunc(blocks, func(a, b scoring.Block) int { return strings.Compare(a.Prompt, b.Prompt) })
	for _, block := range blocks {
		samples, err := block.ReadFindings(terms)
		if err != nil {
			return err
		}
		for _, sample := range samples {
			if err := each(HintFor(described, block.Prompt, sample.ID, sample.Findings)); err != nil {
				return err
			}
		}
	}
	return nil
}
