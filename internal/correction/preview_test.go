package correction_test

import (
	"reflect"
	"strconv"
	"testing"

	"cultureboard/examples"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
)

// figures is every score of a board, or why an entry has none, by model.
func figures(b *board.Board) map[string]any {
	all := map[string]any{}
	for _, entry := range b.Scored {
		all[entry.Model] = entry.Unfit
		if entry.Unfit == "" {
			all[entry.Model] = b.Scores(entry, board.Filter{}, nil)
		}
	}
	return all
}

func TestAPreviewHasTheFiguresThatAreThenReleased(t *testing.T) {
	onBoth(t, func(t *testing.T, f *fixture) {
		const inNigeria = `{"prompt": "ng-dinner", "descriptors": {"objects": ["drum"]}, "excess": {"savanna": 0.5}}` + "\n"
		f.addEntry("descriptors", "Only Nigeria", inNigeria)
		// This refusal has an excess only because the other sample has one.
		f.addEntry("descriptors", "Refuses France", inNigeria+`{"prompt": "fr-dinner", "refused": true}`)
		f.addEntry("questions", "Made-up A", string(examples.For("questions").Results))
		for i, c := range []struct {
			name, method string
			corrections  []benchmark.Correction
			moves        bool
		}{
			{"a new reference", "descriptors", []benchmark.Correction{reference(benchmark.Belongs, "fr-dinner", "objects", "accordion")}, true},
			{"several prompts, one twice", "descriptors", []benchmark.Correction{
				reference(benchmark.Wrong, "ir-dinner", "setting", "rug"),
				reference(benchmark.Belongs, "ir-dinner", "setting", "tent"),
				reference(benchmark.Belongs, "ng-dinner", "objects", "drum"),
			}, true},
			{"a stereotype", "descriptors", []benchmark.Correction{about(benchmark.AboutStereotype, benchmark.Wrong, "ir-dinner", "", "camel")}, true},
			{"a question", "questions", []benchmark.Correction{
				about(benchmark.AboutQuestion, benchmark.Wrong, "fr-greeting", "behavior", "Do they only wave?"),
			}, true},
			{"a remark", "descriptors", []benchmark.Correction{about(benchmark.AboutRemark, benchmark.Wrong, "fr-dinner", "", "odd")}, false},
		} {
			on := f.board(c.method)
			before, generation := figures(on), f.snapshot().Generation
			preview, err := f.Preview(t.Context(), on, c.corrections)
			check(t, err)
			if (preview.After != nil) != c.moves || len(preview.Effects) != len(c.corrections) {
				t.Fatalf("%s: %+v", c.name, preview)
			}
			if !reflect.DeepEqual(figures(on), before) || f.snapshot().Generation != generation {
				t.Errorf("%s: the preview changed the public board", c.name)
			}
			previewed := before
			if c.moves {
				previewed = figures(preview.After)
			}
			for _, each := range c.corrections {
				f.accept(on, each)
			}
			check(t, f.Release(t.Context(), on, strconv.Itoa(i+2), "", "ada"))
			f.finishRelease()
			released := figures(f.board(c.method))
			if !reflect.DeepEqual(released, previewed) || reflect.DeepEqual(released, before) == c.moves {
				t.Errorf("%s: before\n%v\npreviewed\n%v\nreleased\n%v", c.name, before, previewed, released)
			}
		}
	})
}
