package cultivate

import (
	"regexp"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/geo"
	"cultureboard/internal/intake"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

var outsideID = regexp.MustCompile(`[^a-z0-9]+`)

// idPart names a member's key as the authors' image folders do: "Go (Weiqi)" gives "go_weiqi_".
func idPart(member *record.Value) string {
	return outsideID.ReplaceAllString(strings.ToLower(member.Key().Raw()), "_")
}

// eachPrompt walks a file keyed by country, activity and subactivity. The prompt that it gives has no text yet.
func eachPrompt(folder *upstream.Folder, path string, read func(benchmark.Prompt, *record.Value)) error {
	seen := map[string]bool{}
	return folder.Object(path, func(root *record.Value) {
		for _, country := range root.Members() {
			code := intake.ReadCountry(country.Key())
			for _, activity := range country.Members() {
				for _, given := range activity.Members() {
					id := idPart(country) + "/" + idPart(activity) + "/" + idPart(given)
					if seen[id] {
						given.Fail("has the same id as an earlier prompt, %s", text.Quote(id))
					}
					seen[id] = true
					read(benchmark.Prompt{ID: id, Country: code, Category: text.CollapseSpace(activity.Key().Raw())}, given)
				}
			}
		}
	})
}

// readPrompts gives the prompts by their ids.
func readPrompts(folder *upstream.Folder) (map[string]benchmark.Prompt, error) {
	prompts := map[string]benchmark.Prompt{}
	err := eachPrompt(folder, promptsPath, func(prompt benchmark.Prompt, phrase *record.Value) {
		prompt.Text = "A photorealistic photo of " + phrase.RequiredLabel(upstream.MaxTextLength) +
			" in " + geo.NameInSentence(prompt.Country) + "."
		prompts[prompt.ID] = prompt
	})
	if err == nil && len(prompts) == 0 {
		err = benchmark.Errorf(benchmark.Invalid, "%s: it lists no prompts", promptsPath)
	}
	return prompts, err
}
