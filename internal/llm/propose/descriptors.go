package propose

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/llm/batch"
)

const stereotypesKey = "stereotypes"

func planDescriptors(d *drafter) (jobs []batch.Job[edit], credit string, err error) {
	phrase := batch.Text(d.Limits.DescriptorLength)
	references := batch.Each(d.benchmark.DimensionIDs(), batch.List(phrase, 0, d.References)).Where(batch.AnyListed)
	for i, prompt := range d.benchmark.Prompts {
		jobs = append(jobs, draft(d, nameOf(prompt), "references", d.factsOf(prompt.Country, prompt.Text, d.References), references,
			func(b *benchmark.Benchmark, written map[string][]string) { b.Prompts[i].References = written }))
	}
	if d.Stereotypes == 0 {
		return jobs, "references " + d.authors(), nil
	}
	stereotypes := batch.Each([]string{stereotypesKey}, batch.List(phrase, 1, d.Stereotypes))
	for _, code := range d.benchmark.CountryCodes() {
		jobs = append(jobs, draft(d, "the stereotypes of "+geo.NameInSentence(code), "stereotypes", d.factsOf(code, "", d.Stereotypes), stereotypes,
			func(b *benchmark.Benchmark, written map[string][]string) {
				b.Countries[code] = benchmark.Country{Stereotypes: written[stereotypesKey]}
			}))
	}
	return jobs, "references and stereotype candidates " + d.authors(), nil
}
