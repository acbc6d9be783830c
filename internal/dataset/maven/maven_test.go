package maven

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/datatest"
)

// All of this data is made up.
const (
	madeUpMetadata = `{"video_id": "-a", "culture": "Romanian", "action_type": "food", "is_cross_culture": false, "original_prompt": "a person eating mămăligă.", "pipeline": "base"}
{"video_id": "b", "culture": "Chinese", "action_type": "dance", "is_cross_culture": true, "original_prompt": "a mixed scene.", "pipeline": "base"}
{"video_id": "c", "culture": "Romanian", "action_type": "food", "is_cross_culture": false, "original_prompt": "a person eating mămăligă.", "pipeline": "sa"}
`
	madeUpHeader = "video_path,person_cultural_relevance,location_cultural_relevance,action_cultural_relevance," +
		"vlm_person_score,vlm_location_score,vlm_action_score,vlm_v_var_person_score,Visual_Quality,Temporal_Consistency,overall_avg\n"
	mixedRow = "/videos/b.mp4,Who?,Where?,What?,5,5,5,5,1,1,0\n"
)

func madeUpFiles() fstest.MapFS {
	return fstest.MapFS{
		metadataPath:          {Data: []byte(madeUpMetadata)},
		metricsPath("base"):   {Data: []byte(madeUpHeader + mixedRow + "/videos/-a.mp4,Who?,Where?,What?,1,2,4,5,60.5,40,0.25\n")},
		metricsPath("single"): {Data: []byte(madeUpHeader + "/videos/c.mp4,Who?,Where?,What?,3,3,3,5,50,50,0.5\n")},
		"clips/-a.mp4":        {Data: []byte("a film")},
	}
}

func buildMadeUp(files fs.FS) ([]benchmark.Bundle, string, error) {
	media := []upstream.File{{Path: "clips/-a.mp4", SHA256: upstream.Checksum([]byte("a film"))}, {Path: "clips/b.mp4"}}
	folder := upstream.NewFolder(files, append(media, upstream.File{Path: metadataPath, Rows: 3}))
	bundles, err := build(folder, "Made-up Films", []variant{{name: "base", pipeline: "base"}, {name: "single", pipeline: "sa"}}, media)
	return bundles, strings.Join(folder.Remarks(), "\n"), err
}

func TestVideosJoinTheirPrompts(t *testing.T) {
	bundles, remarks, err := buildMadeUp(madeUpFiles())
	if err != nil {
		t.Fatal(err)
	}
	scale := &benchmark.Scale{1, 5}
	want := []benchmark.Prompt{{ID: "a-person-eating-mamaliga", Country: "RO", Text: "a person eating mămăligă.", Category: "food", Questions: []benchmark.Question{
		{ID: "person", Dimension: "identity", Text: "Who?", Scale: scale},
		{ID: "location", Dimension: "context", Text: "Where?", Scale: scale},
		{ID: "action", Dimension: "behavior", Text: "What?", Scale: scale},
	}}}
	if got := bundles[0].Benchmark.Prompts; !reflect.DeepEqual(got, want) {
		t.Errorf("prompts: %+v", got)
	}
	base, single := bundles[0].Runs[0], bundles[0].Runs[1]
	var records strings.Builder
	const wantRecord = `{"prompt":"a-person-eating-mamaliga","sample":"-a","media":"clips/-a.mp4",` +
		`"external":{"Temporal_Consistency":40,"Visual_Quality":60.5,"overall_avg":0.25},"answers":{"action":4,"location":2,"person":1}}` + "\n"
	if err := benchmark.WriteResults(&records, base.Samples); err != nil || records.String() != wantRecord {
		t.Errorf("records: %s (%v)", &records, err)
	}
	if film, err := fs.ReadFile(base.Media, base.Samples[0].Media); string(film) != "a film" || single.Media != nil {
		t.Errorf("the media are %q (%v) and %v", film, err, single.Media)
	}
	if !strings.Contains(remarks, "left out clips/b.mp4") || !strings.Contains(remarks, "kept 1 prompt and left out 1 prompt") {
		t.Errorf("remarks: %s", remarks)
	}
}

func TestFilesShapedOtherwiseAreRefused(t *testing.T) {
	base, single := metricsPath("base"), metricsPath("single")
	for _, test := range []struct{ path, old, replacement, want string }{
		{metadataPath, `"Chinese"`, `"Martian"`, `line 2: culture: unknown culture "Martian"`},
		{metadataPath, `"is_cross_culture": true,`, ``, "line 2: is_cross_culture: is required"},
		{metadataPath, `"video_id": "c"`, `"video_id": "b"`, `line 3: video_id: "b" is given twice`},
		{metadataPath, `"sa"}`, `"s`, "line 3: is not valid JSON: it is cut short"},
		{metadataPath, strings.SplitAfter(madeUpMetadata, "\n")[2], "", "line 2: the file is cut short"},
		{base, "1,2,4", "1,2,6", "line 3: vlm_action_score: 6 is out of range; it must be from 1 to 5"},
		{base, "1,2,4", ",2,4", "line 3: vlm_person_score: is required"},
		{base, "60.5", "NaN", "line 3: Visual_Quality: must be a finite number"},
		{base, "-a.mp4,Who?", "-a.mp4,", "line 3: person_cultural_relevance: is required"},
		{base, "b.mp4", "z.mp4", `has no video "z"`},
		{base, "b.mp4", "-a.mp4", `"-a" is given twice`},
		{base, mixedRow, "", `no row has the video "b"`},
		{single, "c.mp4", "-a.mp4", `is of the pipeline "base"`},
		{single, "Where?", "When?", "other questions"},
		{"clips/-a.mp4", "film", "fi", "cut short or was changed"},
	} {
		files := datatest.Edited(madeUpFiles(), test.path, test.old, test.replacement)
		if _, _, err := buildMadeUp(files); err == nil || !strings.HasPrefix(err.Error(), test.path) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s and %s", err, test.path, test.want)
		}
	}
}
