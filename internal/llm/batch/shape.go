package batch

import (
	"encoding/json"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// Shape is the JSON Schema that constrains a reply, together with the check of that reply: a server may ignore the
// schema. It uses only keywords that OpenAI's strict mode, vLLM and llama.cpp all know.
type Shape[T any] struct {
	schema schema
	read   func(*record.Value) T
}

type schema struct {
	Type                 string          `json:"type"`
	Properties           json.RawMessage `json:"properties,omitempty"`
	Required             []string        `json:"required,omitempty"`
	AdditionalProperties *bool           `json:"additionalProperties,omitempty"`
	Items                *schema         `json:"items,omitempty"`
	MinItems             int             `json:"minItems,omitempty"`
	MaxItems             int             `json:"maxItems,omitempty"`
	Enum                 []string        `json:"enum,omitempty"`
	Minimum              *float64        `json:"minimum,omitempty"`
	Maximum              *float64        `json:"maximum,omitempty"`
	// keys are those of its objects, at every depth.
	keys []string
}

// bound cannot match a property of the same name, whose value is an object, nor a string, whose quotes are escaped.
var bound = regexp.MustCompile(`,"(minItems|maxItems|minimum|maximum)":[-+.e0-9]+`)

// withoutBounds works on the encoded schema, which keeps its properties in order. The reply is still checked against the bounds.
func withoutBounds(encoded []byte) []byte { return bound.ReplaceAll(encoded, nil) }

// objectOf writes the properties in the order of their names, which is the order in which a constrained model writes.
func objectOf(names []string, schemas []schema) schema {
	object := schema{Type: "object", Required: names, AdditionalProperties: new(false)}
	var members []string
	for i, name := range names {
		key, _ := json.Marshal(name)         // Any text can be encoded,
		value, _ := json.Marshal(schemas[i]) // and a scale's ends are finite.
		members = append(members, string(key)+":"+string(value))
		object.keys = slices.Concat(object.keys, []string{name}, schemas[i].keys)
	}
	if len(members) > 0 {
		object.Properties = json.RawMessage("{" + strings.Join(members, ",") + "}")
	}
	return object
}

// Text is one line that is not blank.
func Text(maxLength int) Shape[string] {
	return Shape[string]{schema{Type: "string"}, func(v *record.Value) string { return v.RequiredLabel(maxLength) }}
}

// Choice is one of some words.
func Choice(choices ...string) Shape[string] {
	return Shape[string]{schema{Type: "string", Enum: choices}, record.NewChoices("choice", choices...).Read}
}

// YesNo is 1 for yes and 0 for no.
func YesNo() Shape[float64] {
	return Shape[float64]{schema{Type: "string", Enum: []string{"yes", "no"}}, func(v *record.Value) float64 {
		yes, ok := v.YesNo()
		if !ok {
			v.Fail("must be yes or no, not %s", v)
		} else if yes {
			return 1
		}
		return 0
	}}
}

// Number is on a scale. Whole numbers are asked for where there is one between its ends.
func Number(scale benchmark.Scale) Shape[float64] {
	low, high := scale[0], scale[1]
	number := schema{Type: "number", Minimum: &low, Maximum: &high}
	if low == math.Trunc(low) && high == math.Trunc(high) && high-low > 1 {
		number.Type = "integer"
	}
	return Shape[float64]{number, func(v *record.Value) float64 {
		v.Require()
		value, _ := v.NumberIn(low, high)
		return value
	}}
}

// List has from minItems to maxItems items.
func List[T any](item Shape[T], minItems, maxItems int) Shape[[]T] {
	return Shape[[]T]{schema{Type: "array", Items: &item.schema, MinItems: minItems, MaxItems: maxItems, keys: item.schema.keys}, func(v *record.Value) []T {
		items := []T{}
		for _, given := range v.Items() {
			items = append(items, item.read(given))
		}
		if v.Require() && (len(items) < minItems || len(items) > maxItems) {
			v.Fail("has %s; it must have from %d to %d", text.Count(len(items), "item"), minItems, maxItems)
		}
		return items
	}}
}

// Object has every one of the keys, each with the shape for its index.
func Object[T any](keys []string, shapeAt func(int) Shape[T]) Shape[map[string]T] {
	schemas := make([]schema, len(keys))
	for i := range keys {
		schemas[i] = shapeAt(i).schema
	}
	return Shape[map[string]T]{objectOf(slices.Clone(keys), schemas), func(v *record.Value) map[string]T {
		values := map[string]T{}
		if v.Require() && v.IsObject() {
			for i, key := range keys {
				values[key] = shapeAt(i).read(v.Field(key))
			}
		}
		return values
	}}
}

// Each is an Object whose values are alike.
func Each[T any](keys []string, shape Shape[T]) Shape[map[string]T] {
	return Object(keys, func(int) Shape[T] { return shape })
}

// Where adds a check that no schema can make. It gives what is wrong, or "".
func (s Shape[T]) Where(check func(T) string) Shape[T] {
	return Shape[T]{s.schema, func(v *record.Value) T {
		value := s.read(v)
		if problem := check(value); problem != "" {
			v.Fail("%s", problem)
		}
		return value
	}}
}

// AnyListed is a check for Where: not all of the lists may be empty.
func AnyListed(lists map[string][]string) (problem string) {
	for _, list := range lists {
		if len(list) > 0 {
			return ""
		}
	}
	return "has nothing under any heading"
}

const (
	canJudgeKey = "can_judge"
	answerKey   = "answer"
	// declines is the problem by which parse knows that the judge declined.
	declines = "is false"
)

// Verdict wraps a judge's answer so that the judge can decline. A constrained model has no other way to, and its
// empty lists would be taken for the silence of the model under test.
func Verdict[T any](answer Shape[T]) Shape[T] {
	return Shape[T]{objectOf([]string{canJudgeKey, answerKey}, []schema{{Type: "boolean"}, answer.schema}), func(v *record.Value) T {
		if canJudge := v.Field(canJudgeKey); canJudge.Require() && !canJudge.Bool() {
			canJudge.Fail(declines)
		}
		return answer.read(v.Field(answerKey))
	}}
}

var (
	errDeclined = errors.New("said that it could not or would not judge this")
	errEmpty    = errors.New("it is empty")
)

// parse gives errDeclined, or else says what is wrong in words that can be put to the model.
func (s Shape[T]) parse(reply string) (value T, err error) {
	const maxDepth, maxProblems = 8, 3
	if reply == "" {
		return value, errEmpty
	}
	object, err := soleObject(reply, s.schema.keys)
	if err != nil {
		return value, err
	}
	problems := &benchmark.Problems{}
	if root, ok := record.ParseJSON([]byte(object), 0, maxDepth, problems); ok {
		value = s.read(root)
	}
	if slices.ContainsFunc(problems.List, func(p benchmark.Problem) bool { return p.Field == canJudgeKey && p.Cause == declines }) {
		return value, errDeclined
	}
	var causes []string
	for _, problem := range problems.List[:min(len(problems.List), maxProblems)] {
		causes = append(causes, strings.TrimSpace(problem.Field+" "+problem.Cause))
	}
	if len(causes) > 0 {
		return value, errors.New(strings.Join(causes, "; "))
	}
	return value, nil
}
