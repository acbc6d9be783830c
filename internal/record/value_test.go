package record_test

import (
	"testing"

	"cultureboard/internal/record"
)

func TestProblemsNameTheirLineAndPath(t *testing.T) {
	root, problems := parse(t, "{\"a\": [{}, {\n\"Kind\": \"vidoe\",\n\"on\": \"maybe\"}],\n\"b\": \"NaN stays text\", \"c\": NaN, \"B\": 2}")
	item := root.Field("a").Objects()[1]
	record.NewChoices("kind", "image", "video").Read(item.Field("kind"))
	item.Field("on").Bool()
	item.Field("absent").Require()
	if text := root.Field("b").Text(); text != "NaN stays text" {
		t.Errorf("b = %q", text)
	}
	const want = `the input has 4 problems:
  line 10: a[1].absent: is required
  line 11: a[1].Kind: unknown kind "vidoe" (valid: image and video); nearest valid value: "video"
  line 12: a[1].on: must be true or false, not the text "maybe"
  line 13: B: is given twice`
	if err := problems.Err(); err == nil || err.Error() != want {
		t.Error(err)
	}
}
