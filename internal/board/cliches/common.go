package cliches

import "cultureboard/internal/board"

// usage is how much one country's samples have said a wording so far.
type usage struct {
	// count tells this country's count from earlier ones, so that nothing has to be cleared between them.
	count               int32
	lastPrompt, prompts int32
	// shares adds up the prompts' shares of samples.
	shares float64
}

// commonWordings marks the wordings that could be tried under some filter. That is a small part of them.
func (x *builder) commonWordings(dimension, wordings int) []bool {
	scopes := []scope{{}}
	for _, entry := range x.board.Scored {
		scopes = append(scopes, scope{entry: entry.ID})
	}
	c := commonness{said: &x.said[dimension], usages: make([]usage, wordings), isCommon: make([]bool, wordings)}
	for _, s := range scopes {
		m := x.measurer(s)
		for _, country := range x.board.Countries {
			if len(country.Prompts) >= MinPrompts {
				c.countCountry(m, country)
			}
		}
	}
	return c.isCommon
}

type commonness struct {
	said     *wordingsBySample
	usages   []usage
	count    int32
	isCommon []bool
}

func (c *commonness) countCountry(m *measurer, country *board.Country) {
	c.count++
	for _, prompt := range country.Prompts {
		for entry := m.firstEntry; entry < m.endEntry; entry++ {
			start, end := m.samplesOf(entry, prompt)
			for _, wording := range c.said.between(start, end) {
				c.add(wording, int32(prompt), m.weights[start-m.first])
			}
		}
	}
}

func (c *commonness) add(wording uint32, prompt int32, weight float64) {
	used := &c.usages[wording]
	if used.count != c.count {
		*used = usage{count: c.count, lastPrompt: -1}
	}
	if used.lastPrompt != prompt {
		used.lastPrompt = prompt
		used.prompts++
	}
	used.shares += weight
	// A filter may keep just the fewest prompts that a country needs, and all of the wording's among them.
	if used.prompts >= MinRecurrence && used.shares >= MinPrompts*(MinShare-tolerance) {
		c.isCommon[wording] = true
	}
}
