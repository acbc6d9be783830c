package board

import (
	"cultureboard/internal/benchmark"
	"cultureboard/internal/method"
	"cultureboard/internal/method/scoring"
)

// Contribution is the wider figures that one of an entry's samples enters.
type Contribution struct {
	Country             *Country
	OfPrompt, OfCountry Pool
}

// Pool is a figure and how much stands behind it.
type Pool struct {
	Value   Estimate
	Samples int
	// Counted is how many things count once in it: prompts, ratings or samples, as the method has it.
	Counted int
}

// Contribution follows a figure from one of an entry's prompts to its country.
func (f *Frame) Contribution(entry *Entry, figure *method.Figure, prompt *benchmark.Prompt) Contribution {
	at, _ := f.Benchmark.PromptIndex(prompt.ID)
	country := f.Country(prompt.Country)
	pool := func(value Estimate, prompts []int) Pool {
		counted := entry.Tallies.Sum(f.Layout.Names()[figure.Slots[0]], prompts)
		return Pool{Value: value, Samples: int(entry.Tallies.Sum(scoring.Samples, prompts)), Counted: int(counted + 0.5)}
	}
	inCountry := f.Column([]*Entry{entry}, figure, Filter{Country: country.Code}, NoIntervals)[0].All
	return Contribution{
		Country:   country,
		OfPrompt:  pool(f.PromptValue(entry, figure, at), []int{at}),
		OfCountry: pool(inCountry, country.Prompts),
	}
}
