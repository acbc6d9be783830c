package propose

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/geo"
	"cultureboard/internal/llm/batch"
)

const stereotypesKey = "stereotypes"

func planDescriptors(d *drafter) (jobs []batch.Job[edit], credit string, err error) {
	b := d.benchmark
	phrase := batch.Text(d.Limits.DescriptorLength)
	references := batch.Each(b.DimensionIDs(), batch.List(phrase, 0, d.References)).Where(batch.AnyListed)
	for i, prompt := range b.Prompts {
		apply := func(written map[string][]string) { b.Prompts[i].References = written }
		data := d.dataFor(prompt.Country, prompt.Text, d.References)
		jobs = append(jobs, draft(d, nameOf(prompt), "references", data, references, apply))
	}
	if d.Stereotypes == 0 {
		return jobs, "references " + d.authors(), nil
	}
	stereotypes := batch.Each([]string{stereotypesKey}, batch.List(phrase, 1, d.Stereotypes))
	for _, code := range b.CountryCodes() {
		apply := func(written map[string][]string) {
			b.Countries[code] = benchmark.Country{Stereotypes: written[stereotypesKey]}
		}
		name := "the stereotypes of " + geo.NameInSentence(code)
		jobs = append(jobs, draft(d, name, "stereotypes", d.dataFor(code, "", d.Stereotypes), stereotypes, apply))
	}
	return jobs, "references and stereotype candidates " + d.authors(), nil
}
