package cultivate

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/datatest"
)

// madeUpFiles are shaped as upstream's, with made-up content.
func madeUpFiles() fstest.MapFS {
	return fstest.MapFS{
		promptsPath: {Data: []byte(`{"SOUTH_AFRICA": {"game": {"Moon Ball (Él)": "people playing moon ball "}},
"USA": {"eating": {"home": "people eating", "out": "people eating out"}},
"IRAN": {"eating": {"home": "people eating"}}}`)},
		referencesPath: {Data: []byte(`{"SOUTH_AFRICA": {"game": {"Moon Ball (Él)": {
"objects": [{"token": "Grey ball", "style": "modern"}, {"token": "grey  ball"}, {"token": ""}, {"token": "Net"}],
"attire": [], "people": [{"token": "Tall"}]}}},
"USA": {"eating": {"home": {"setting": [{"token": "Kitchen"}]}, "out": {"people": [{"token": "Tall"}]}, "aloft": {}}}}`)},
		stereotypesPath: {Data: []byte(`{"USA": ["big hats"], "IRAN": ["big cups"], "SOUTH_AFRICA": ["big drums"]}`)},
	}
}

func built(t *testing.T, files fstest.MapFS) (b *benchmark.Benchmark, remarks string) {
	t.Helper()
	folder := upstream.NewFolder(files, Files())
	bundles, err := Build(folder)
	if err != nil || len(bundles[0].Runs) > 0 {
		t.Fatalf("got %v, %v", bundles, err)
	}
	return bundles[0].Benchmark, strings.Join(folder.Remarks(), "\n")
}

func TestPromptsGetTheirReferencesAndStereotypes(t *testing.T) {
	b, remarks := built(t, madeUpFiles())
	prompts := []benchmark.Prompt{
		{ID: "south_africa/game/moon_ball_l_", Country: "ZA", Category: "game", Text: "A photorealistic photo of people playing moon ball in South Africa.",
			References: map[string][]string{"objects": {"Grey ball", "Net"}}},
		{ID: "usa/eating/home", Country: "US", Category: "eating", Text: "A photorealistic photo of people eating in the United States.",
			References: map[string][]string{"setting": {"Kitchen"}}},
	}
	countries := map[string]benchmark.Country{
		"US": {Group: benchmark.North, Stereotypes: []string{"big hats"}}, "ZA": {Group: benchmark.South, Stereotypes: []string{"big drums"}},
	}
	protocol := benchmark.Protocol{Matcher: "embedding", Threshold: 0.52, EmbeddingModel: "all-MiniLM-L6-v2", Judge: "InternVL3"}
	if !reflect.DeepEqual(b.Prompts, prompts) || !reflect.DeepEqual(b.Countries, countries) || b.Protocol != protocol || !b.Restricted {
		t.Errorf("got %+v", b)
	}
	if !strings.Contains(remarks, "left out 2 with no references") || !strings.Contains(remarks, `"usa/eating/aloft"`) {
		t.Errorf("remarks: %s", remarks)
	}
}

func TestPartialCopiesHaveLabelsOfTheirOwn(t *testing.T) {
	first, _ := built(t, madeUpFiles())
	respaced, _ := built(t, datatest.Edited(madeUpFiles(), referencesPath, "\n", "\r\n  "))
	other, _ := built(t, datatest.Edited(madeUpFiles(), referencesPath, "Kitchen", "Porch"))
	if first.Version != respaced.Version || first.Version == other.Version {
		t.Errorf("the same content has %s and %s, and other content %s", first.Version, respaced.Version, other.Version)
	}
	for _, text := range []string{first.Version, first.Title, first.Caveats[0]} {
		if !strings.Contains(text, "partial") {
			t.Errorf("%q does not say partial", text)
		}
	}
}

func TestAWholeCopyIsNotPartial(t *testing.T) {
	files := madeUpFiles()
	for path, value := range map[string]string{promptsPath: `"people playing"`, referencesPath: `{"objects": [{"token": "Ball"}]}`} {
		members := make([]string, promptsInPaper)
		for i := range members {
			members[i] = fmt.Sprintf(`"game %d": %s`, i, value)
		}
		files[path].Data = []byte(`{"USA": {"game": {` + strings.Join(members, ",") + `}}}`)
	}
	b, remarks := built(t, files)
	if b.Version != "38b80ef-2" || b.Title != "CULTIVate" || strings.Contains(b.Caveats[0]+remarks, "partial") {
		t.Errorf("got %s, %s, %s and %s", b.Version, b.Title, b.Caveats[0], remarks)
	}
}

func TestFilesShapedOtherwiseAreRefused(t *testing.T) {
	for _, test := range []struct{ path, old, replacement, want string }{
		{promptsPath, `"IRAN"`, `"ATLANTIS"`, "line 3: ATLANTIS"},
		{promptsPath, `"people eating out"`, `["people"]`, "line 2: USA.eating.out: must be text"},
		{promptsPath, `"out"`, `"Home"`, "same id as an earlier prompt"},
		{promptsPath, string(madeUpFiles()[promptsPath].Data), "{}", "lists no prompts"},
		{referencesPath, `"attire"`, `"weather"`, `unknown dimension "weather"`},
		{referencesPath, `{"token": "Kitchen"}`, `{"text": "Kitchen"}`, "line 4: USA.eating.home.setting[0].token: is required"},
		{referencesPath, `{}}}}`, ``, "line 4: is not valid JSON: it is cut short"},
		{referencesPath, string(madeUpFiles()[referencesPath].Data), "{}", "references for no prompt"},
		{stereotypesPath, `"USA": ["big hats"],`, ``, "no stereotypes for the United States"},
		{stereotypesPath, `"IRAN"`, `"US"`, "is given twice"},
	} {
		_, err := Build(upstream.NewFolder(datatest.Edited(madeUpFiles(), test.path, test.old, test.replacement), Files()))
		if err == nil || !strings.HasPrefix(err.Error(), test.path) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s and %s", err, test.path, test.want)
		}
	}
}
