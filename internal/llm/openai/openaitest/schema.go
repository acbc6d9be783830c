package openaitest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// schema is the keywords that OpenAI's strict mode, vLLM and llama.cpp all know. Any other is refused.
type schema struct {
	Type                 string
	Properties           map[string]schema
	Required             []string
	AdditionalProperties *bool
	Items                *schema
	MinItems, MaxItems   int
	Enum                 []string
	Minimum, Maximum     float64
}

// strict says whether every object requires all of its properties and allows no others.
func (s schema) strict() bool {
	switch s.Type {
	case "array":
		return s.Items != nil && s.Items.strict()
	case "object":
		closed := s.AdditionalProperties != nil && !*s.AdditionalProperties
		return closed && slices.Equal(slices.Sorted(maps.Keys(s.Properties)), slices.Sorted(slices.Values(s.Required))) &&
			!slices.ContainsFunc(s.Required, func(name string) bool { return !s.Properties[name].strict() })
	}
	return slices.Contains([]string{"string", "integer", "number", "boolean"}, s.Type)
}

// bounded says whether any list or number has an upper bound.
func (s schema) bounded() bool {
	return s.MaxItems != 0 || s.Maximum != 0 || s.Items != nil && s.Items.bounded() ||
		slices.ContainsFunc(s.Required, func(name string) bool { return s.Properties[name].bounded() })
}

// example is JSON that fits: true, the highest number, the first choice, the shortest list that is not empty.
// A text names its author and its path.
func (s schema) example(path string) string {
	var parts []string
	switch s.Type {
	case "object":
		for _, name := range s.Required {
			parts = append(parts, fmt.Sprintf("%q:%s", name, s.Properties[name].example(path+" "+name)))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case "array":
		for i := range max(s.MinItems, 1) {
			parts = append(parts, s.Items.example(fmt.Sprint(path, " ", i+1)))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case "boolean":
		return "true"
	case "string":
		if len(s.Enum) > 0 {
			return strconv.Quote(s.Enum[0])
		}
		return strconv.Quote(path)
	}
	return fmt.Sprint(s.Maximum)
}
