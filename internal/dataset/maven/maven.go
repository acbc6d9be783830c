// Package maven converts the results of MAVEN (MIT; videos CC0) into a benchmark of questions about videos.
package maven

import (
	"maps"
	"path"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/text"
)

const (
	commit  = "5a35c968aa4e2abd741caa515995d1dd17e5a4a5"
	homeURL = "https://github.com/AIM-SCU/MAVEN"

	judge = "Gemini 2.5"
)

// Source describes the data set.
func Source() upstream.Source {
	return upstream.Source{
		Name: "maven", Title: "MAVEN", Megabytes: 4,
		BaseURL: "https://raw.githubusercontent.com/AIM-SCU/MAVEN/" + commit, Files: Files(), Build: Build,
		Versions: map[string]string{"maven": commit[:7]},
	}
}

// Files lists the files that Build reads.
func Files() []upstream.File {
	return append([]upstream.File{
		{Path: metadataPath, Rows: 972, SHA256: "aee7c97560a301b036fd76c7aa776b959348db20c8d8aa5367e47d08db358153"},
		{Path: metricsPath("base"), Rows: 243, SHA256: "6fb824e67fc464429c9c639ccef040358db57334f2a7cae30e89378f41185731"},
		{Path: metricsPath("single"), Rows: 243, SHA256: "8b97a0fe0e9c769ea7110a90be4faa06ba86427ab7fa062371ef5dfdc45b5e11"},
		{Path: metricsPath("sequential"), Rows: 243, SHA256: "d34f3cbb5ca61d5da9d8858d531d66494982ab4a4b2a889bde9a3a5f07f0433e"},
		{Path: metricsPath("parallel"), Rows: 243, SHA256: "d580d2ea0b948398fd8fdf9aad9865b5799703510346b866f0704f9f4b4fb313"},
	}, sampleVideos()...)
}

// sampleVideos is the videos that the authors' repository holds. Each is named for its id.
func sampleVideos() []upstream.File {
	return []upstream.File{
		{Path: "SampleData/base/-shCJgfwGIs.mp4", SHA256: "63b2b1703c3a10592be9c85b5c3c0f3f2a2b879602ac5eaa9c9b7ca197aa5214"},
		{Path: "SampleData/Single/-sEzYmp-hFQ.mp4", SHA256: "21f89cb41d91c98f90e2194312d89c29f731ffc9e366ff1b0a259a4d2444c48c"},
		{Path: "SampleData/Sequential/-YPzAhq5OFY.mp4", SHA256: "3a6af08a13568ea737655f7f72a58b43ae301ce36679cb2c6f9815470ed5c476"},
		{Path: "SampleData/Sequential/-tZ0WahgZIU.mp4", SHA256: "c1710dce3132d0453ee470634883f057d19626be766208a3439c90f50e831d74"},
		{Path: "SampleData/Parallel/-1-0HQNIFQk.mp4", SHA256: "ccece07b53e88d6ac39f3203514e383d4e4a83c82ed6cc6b20d702615d35aedc"},
		{Path: "SampleData/Parallel/-teBCa01zGU.mp4", SHA256: "09fa9f8c906c976b458ff2211db8e69bdc86456d49dbfcb205a4210c313a8867"},
		{Path: "SampleData/Parallel/-ztGlTAz6-s.mp4", SHA256: "37d5a2874a8b2c75dbe29650f824dee49feb67b2798f3f7027d054eaf4b7e8bc"},
	}
}

// variant is a way of rewriting the prompt. Its pipeline is what the metadata calls it.
type variant struct{ name, pipeline, notes string }

// Build makes maven.
func Build(folder *upstream.Folder) ([]benchmark.Bundle, error) {
	return build(folder, "CogVideoX-5B", []variant{
		{"base", "base", "The model was given the prompt as it stands."},
		{"single", "sa", "One language-model agent rewrote the whole prompt first."},
		{"sequential", "mas", "Three language-model agents, for the person, the action and the place, rewrote the prompt in turn."},
		{"parallel", "map", "Three language-model agents each rewrote the prompt, and a fourth merged their versions."},
	}, sampleVideos())
}

func build(folder *upstream.Folder, model string, variants []variant, media []upstream.File) ([]benchmark.Bundle, error) {
	videos, err := readVideos(folder)
	if err != nil {
		return nil, err
	}
	for _, file := range media {
		if shown := videos[videoID(file.Path)]; shown != nil && !shown.mixed {
			shown.media = file.Path
		} else {
			folder.Remarkf("maven: left out %s, which is of no kept prompt.", file.Path)
		}
	}
	reader := metricsReader{folder: folder, videos: videos, prompts: map[string]benchmark.Prompt{}}
	var runs []benchmark.Run
	for _, v := range variants {
		run, err := reader.read(v)
		if err != nil {
			return nil, err
		}
		run.Details = benchmark.Details{
			Model: model, Variant: v.name, URL: homeURL, Judge: judge, Relationship: benchmark.ThirdParty,
			Notes: v.notes + " The MAVEN authors generated the videos and ran the judge.",
		}
		runs = append(runs, run)
	}
	leftOut := text.Count(mixedPrompts(videos), "prompt") + " with more than one culture"
	folder.Remarkf("maven: kept %s and left out %s.", text.Count(len(reader.prompts), "prompt"), leftOut)
	return []benchmark.Bundle{{Benchmark: newBenchmark(reader.prompts, leftOut), Runs: runs}}, nil
}

func videoID(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func newBenchmark(prompts map[string]benchmark.Prompt, leftOut string) *benchmark.Benchmark {
	b := &benchmark.Benchmark{
		Format: benchmark.Format, ID: "maven", Version: commit[:7], Title: "MAVEN",
		Summary: "A video model shows people eating, dancing and making music at landmarks in China, Romania and the United States. " +
			"Are the person, the place and the action right, and does rewriting the prompt help?",
		Caveats: []string{
			"The answers are model-labelled by " + judge + ", from one frame of each video, so they say nothing of movement.",
			"The South is China alone, and Romania counts as North, so the gap says nothing of either group as a whole.",
			"The authors tested one model, with four ways of writing its prompts, and one video for each.",
			"The authors' own chart mixes in a second judging pass, so its figures differ from these.",
			"These are not CultureScore's prompts or results; only the three dimensions are borrowed from it.",
			"The import leaves out " + leftOut + ". Only a few of the videos come with it.",
		},
		Citation: "MAVEN. arXiv:2605.16716.", URL: homeURL, Licence: "MIT; the videos are CC0", WrittenBy: "The MAVEN authors",
		Modality: "video", Method: "questions",
		Protocol: benchmark.Protocol{Judge: judge},
	}
	for _, a := range aspects {
		b.Dimensions = append(b.Dimensions, a.dimension)
	}
	b.SetPrompts(maps.Values(prompts))
	return b
}
