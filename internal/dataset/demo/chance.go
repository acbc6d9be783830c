package demo

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"
)

const seed = 1

// chance is a repeatable stream of random numbers.
type chance struct{ *rand.Rand }

// chanceFor gives each key a stream of its own, so that editing one scene or model leaves the others as they were.
func chanceFor(key ...string) chance {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.Join(key, "\x00"))) // A hash never fails to write.
	return chance{rand.New(rand.NewPCG(seed, hash.Sum64()))}
}

func (c chance) happens(probability float64) bool { return c.Float64() < probability }

func (c chance) noise(deviation float64) float64 { return deviation * c.NormFloat64() }

// favourite picks a text, the earlier ones more often, so that failures recur as a real model's do.
func (c chance) favourite(texts []string) string {
	return texts[min(c.IntN(len(texts)), c.IntN(len(texts)))]
}

// grade is a noisy judgement of a quality from 0 to 1, in whole steps from 0 to steps.
func (c chance) grade(quality, deviation, steps float64) float64 {
	return math.Round(steps * unit(quality+c.noise(deviation)))
}

// unit clamps a value to 0–1.
func unit(value float64) float64 { return max(0, min(1, value)) }

func thousandths(value float64) float64 { return math.Round(value*1000) / 1000 }
