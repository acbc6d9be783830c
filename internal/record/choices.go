package record

import (
	"cmp"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"cultureboard/internal/lists"
	"cultureboard/internal/text"
)

// MaxIDLength bounds the ids of prompts, samples, dimensions and questions.
const MaxIDLength = 200

// Choices is the valid values of something, looked up whatever their case or padding.
type Choices struct {
	noun   string
	values []string
	byFold map[string]int
	// byNumber finds the values that a spreadsheet would rewrite as numbers; -1 where two would become the same.
	byNumber map[string]int
}

// NewChoices lists the valid values of a noun such as "dimension".
func NewChoices(noun string, values ...string) Choices {
	c := Choices{noun: noun, values: values, byFold: make(map[string]int, len(values)), byNumber: map[string]int{}}
	for i, value := range values {
		c.byFold[text.Fold(value)] = i
		if digits, ok := canonicalNumber(value); ok {
			if _, taken := c.byNumber[digits]; taken {
				i = -1
			}
			c.byNumber[digits] = i
		}
	}
	return c
}

// NewPromptChoices lists prompts' ids. One that ends in "_" is also found without it, unless that is another prompt's id:
// the AHEaD tool's image generator drops it from the names of its folders.
func NewPromptChoices(ids ...string) Choices {
	c := NewChoices("prompt", ids...)
	for i, id := range ids {
		short, closed := strings.CutSuffix(id, "_")
		if !closed || short == "" {
			continue
		}
		if _, taken := c.Find(short); !taken {
			c.byFold[text.Fold(short)] = i
		}
	}
	return c
}

// Find is the index of a value among the choices. Failing that, it undoes what spreadsheets do to ids:
// the apostrophe that keeps one from being run as a formula, and 7 or 7.0 for 007.
func (c Choices) Find(given string) (int, bool) {
	given = text.Fold(given)
	for _, spelling := range []string{given, strings.TrimPrefix(given, "'")} {
		if index, ok := c.byFold[spelling]; ok {
			return index, true
		}
	}
	digits, _ := canonicalNumber(given)
	index, ok := c.byNumber[digits]
	return max(index, 0), ok && index >= 0
}

// Nearest is the choice that takes the fewest edits to reach.
func (c Choices) Nearest(given string) string {
	const maxComparedLength = 500
	folded := []rune(text.Fold(given))
	given = string(folded[:min(len(folded), maxComparedLength)])
	nearest, minEdits := "", 0
	for i, value := range c.values {
		if edits := levenshtein.ComputeDistance(given, text.Fold(value)); i == 0 || edits < minEdits {
			nearest, minEdits = value, edits
		}
	}
	return nearest
}

// Unknown says that a value is not among the choices, and lists those where they are few.
func (c Choices) Unknown(given string) string {
	const maxListed = 12
	cause := fmt.Sprintf("unknown %s %s", c.noun, text.Quote(given))
	switch {
	case len(c.values) == 0:
		return cause + " (there are none)"
	case len(c.values) <= maxListed:
		return cause + " (valid: " + text.Join(c.values) + ")"
	}
	return cause
}

// Pick reads a required value that must be one of the choices, and gives its index among them.
func (c Choices) Pick(v *Value) (int, bool) {
	before := v.problems.Count
	given := v.RequiredLabel(MaxIDLength)
	if v.problems.Count > before {
		return 0, false
	}
	index, ok := c.Find(given)
	if !ok {
		c.failUnknown(v, given)
	}
	return index, ok
}

func (c Choices) failUnknown(at *Value, given string) {
	nearest := ""
	if !at.problems.Full() {
		nearest = c.Likely(given)
	}
	at.FailNear(nearest, "%s", c.Unknown(given))
}

// Read is Pick, giving the choice in its own spelling, or "".
func (c Choices) Read(v *Value) string {
	if index, ok := c.Pick(v); ok {
		return c.values[index]
	}
	return ""
}

// Optional is Read for a value that may be absent.
func (c Choices) Optional(v *Value) string {
	if !v.Present() {
		return ""
	}
	return c.Read(v)
}

// Keyed goes through an object whose keys must be choices, each at most once, in the choices' own spelling.
// It passes over any other key that is only padding.
func (c Choices) Keyed(v *Value) iter.Seq2[string, *Value] { return c.keyed(v, false) }

// KeyedWithRepeats is Keyed, but passes over a key that comes again in another spelling.
func (c Choices) KeyedWithRepeats(v *Value) iter.Seq2[string, *Value] { return c.keyed(v, true) }

func (c Choices) keyed(v *Value, mayRepeat bool) iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) {
		seen := map[int]bool{}
		for _, member := range paddingLast(v.Members()) {
			index, ok := c.Find(member.key)
			if member.IsPadding() && (!ok || seen[index]) {
				continue
			}
			if !ok {
				c.failUnknown(member.Key(), member.key)
				continue
			}
			if seen[index] {
				if !mayRepeat {
					member.failRepeated()
				}
				continue
			}
			seen[index] = true
			if !yield(c.values[index], member) {
				return
			}
		}
	}
}

// paddingLast lets a value go before a null under another spelling of its key.
func paddingLast(members []*Value) []*Value {
	if !slices.ContainsFunc(members, (*Value).IsPadding) {
		return members
	}
	padding, given := lists.Split(members, (*Value).IsPadding)
	return append(given, padding...)
}

// Lists reads an object that gives Labels for some of the choices, and leaves out the empty lists.
func (c Choices) Lists(v *Value, maxItems, maxLength int) map[string][]string {
	byKey := map[string][]string{}
	for key, list := range c.Keyed(v) {
		if labels := list.AsTexts().Labels(maxItems, maxLength); len(labels) > 0 {
			byKey[key] = labels
		}
	}
	return byKey
}

// Numbers reads an object that must give a number from low to high for every choice.
func (c Choices) Numbers(v *Value, low, high float64) map[string]float64 {
	numbers := make(map[string]float64, len(c.values))
	for key, member := range c.Keyed(v) {
		numbers[key], _ = member.RequiredNumber(low, high)
	}
	RequireAll(c, v, numbers)
	return numbers
}

// RequireAll reports the choices that an object left out.
func RequireAll[T any](c Choices, v *Value, given map[string]T) {
	if v.Present() && v.kind != object {
		return
	}
	var absent []string
	for _, value := range c.values {
		if _, ok := given[value]; !ok {
			absent = append(absent, text.Quote(value))
		}
	}
	if len(absent) > 0 {
		v.Fail("lacks %s; every %s is needed", text.JoinSome(absent, 5), c.noun)
	}
}

var (
	plainNumber = regexp.MustCompile(`^(\d+)(?:[.,](\d+))?$`)
	// "1.000" and "1,000" may be a thousand.
	maybeThousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
)

// canonicalNumber is the one spelling of an id that is a number.
func canonicalNumber(id string) (digits string, ok bool) {
	if id == "" || id[0] < '0' || id[0] > '9' {
		return "", false
	}
	parts := plainNumber.FindStringSubmatch(id)
	if parts == nil || maybeThousands.MatchString(id) {
		return "", false
	}
	return strings.TrimSuffix(cmp.Or(strings.TrimLeft(parts[1], "0"), "0")+"."+strings.TrimRight(parts[2], "0"), "."), true
}

// WholeID gives "3" for the "3.0" of a tool that holds ids as floats. Any other id stays as it is.
func WholeID(id string) string {
	if point := strings.IndexAny(id, ".,"); point > 0 {
		if digits, _ := canonicalNumber(id); digits == id[:point] {
			return digits
		}
	}
	return id
}
