package findings_test

import (
	"reflect"
	"testing"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board/findings"
	"cultureboard/internal/method/descriptors"
)

func TestAHintAddsRemovesAndTonesDown(t *testing.T) {
	described := descriptors.New(&benchmark.Benchmark{Dimensions: []benchmark.Dimension{{ID: "food"}}}).Describe()
	hint := findings.HintFor(described, "p", "0", []benchmark.Finding{
		{Kind: "exaggerated", Text: "drums"}, {Kind: "hallucinated", Dimension: "food", Text: "fork"}, {Kind: "hallucinated", Dimension: "table", Text: "Fork"},
		{Kind: "missing", Text: "yam"}, {Kind: "missing", Text: "palm oil"}, {Kind: "shown", Text: "rice"},
	})
	edits := map[string][]string{"add": {"yam", "palm oil"}, "remove": {"fork"}, "tone down": {"drums"}}
	if hint.Instruction != "add yam, palm oil; remove fork; tone down drums" || !reflect.DeepEqual(hint.Edits, edits) {
		t.Errorf("got %+v", hint)
	}
	if hint := findings.HintFor(described, "p", "0", []benchmark.Finding{{Kind: "shown", Text: "rice"}}); hint.Instruction != "" {
		t.Errorf("a faultless sample gets %q", hint.Instruction)
	}
}
