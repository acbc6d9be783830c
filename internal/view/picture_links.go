package view

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
)

// HasPreview reports whether the site fetches a sample's linked picture. It never does for a submission, nor a video.
func (v *View) HasPreview(sample catalog.Sample) bool {
	return v.IsPublic() && v.Board.Benchmark.Modality != "video" && v.PreviewHosts.Allows(sample.Media)
}

// ThumbnailLink leads to a sample's small picture, and is "" where it has none.
func (v *View) ThumbnailLink(sample catalog.Sample) string {
	if sample.File.Thumbnail == "" && !v.HasPreview(sample) {
		return ""
	}
	return v.SampleLink(route.SampleThumbnail, sample.Entry, sample.Prompt, sample.ID)
}

// InputLink leads to a small picture of a prompt's input, and is "" where there is none.
// An input belongs to the benchmark, so its address is public on a submission's pages too.
func (v *View) InputLink(prompt *benchmark.Prompt) string {
	if prompt.Input == nil || !v.PreviewHosts.Allows(prompt.Input.URL) {
		return ""
	}
	to := route.Link{Path: route.BoardPath(v.Board.Benchmark.ID, route.InputThumbnail)}
	return to.With(route.Prompt, prompt.ID).With(route.Version, v.Board.Benchmark.Version).String()
}
