package openapi

import (
	"cmp"
	"encoding/json"
	"path"
	"strings"

	"cultureboard/internal/lists"
)

// Schema is the shape of a value.
type Schema struct {
	Ref                  string `json:"$ref"`
	Description          string
	Type                 types
	Enum                 []string
	Items                *Schema
	AdditionalProperties *Schema
	AllOf                []Schema
	Properties           Ordered[Schema]
	Required             []string
}

// types is one type or a list of them.
type types []string

func (t *types) UnmarshalJSON(content []byte) error {
	if content[0] == '"' {
		content = []byte("[" + string(content) + "]")
	}
	return json.Unmarshal(content, (*[]string)(t))
}

// Shape says in words what a value is. Where that ends in one of the named schemas, its name is given apart.
func (s Schema) Shape() (words, name string) {
	switch {
	case s.Ref != "":
		return "", path.Base(s.Ref)
	case len(s.Enum) > 0:
		// A null among the values is read as "".
		return strings.Join(lists.Map(s.Enum, func(value string) string { return cmp.Or(value, "null") }), " | "), ""
	case s.Items != nil:
		words, name = s.Items.Shape()
		return "list of " + words, name
	case s.AdditionalProperties != nil && len(s.AdditionalProperties.Type)+len(s.AdditionalProperties.Enum) > 0:
		words, name = s.AdditionalProperties.Shape()
		return "map of " + words, name
	}
	return strings.Join(s.Type, " or "), ""
}
