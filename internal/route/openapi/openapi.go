// Package openapi holds the API's description (OpenAPI 3.1), and reads as much of it as its page shows.
package openapi

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"path"
	"slices"
	"strings"
)

// File is the description as it is served.
//
//go:embed openapi.json
var File []byte

// Document is the description.
type Document struct {
	Info       struct{ Description string }
	Tags       []Tag
	Paths      Ordered[Ordered[Operation]]
	Components struct {
		Parameters Ordered[Parameter]
		Responses  map[string]Response
		Schemas    Ordered[Schema]
	}
}

// Tag is a group of operations.
type Tag struct{ Name, Description string }

// Operation is one method on one path.
type Operation struct {
	Method, Path string `json:"-"`
	OperationID  string
	Tags         []string
	Summary      string
	Description  string
	Parameters   []Parameter
	RequestBody  Response
	Responses    Ordered[Response]
}

// Parameter is part of an address.
type Parameter struct {
	Ref                   string `json:"$ref"`
	Name, In, Description string
}

// Response is a body, by media type.
type Response struct {
	Ref         string `json:"$ref"`
	Description string
	Content     Ordered[struct{ Schema Schema }]
}

// Read decodes File, with the references to parameters and responses followed.
func Read() (*Document, error) {
	d := &Document{}
	if err := json.Unmarshal(File, d); err != nil {
		return nil, err
	}
	for _, route := range d.Paths {
		for i := range route.Value {
			operation := &route.Value[i].Value
			operation.Method, operation.Path = strings.ToUpper(route.Value[i].Name), route.Name
			for p, parameter := range operation.Parameters {
				if parameter.Ref != "" {
					operation.Parameters[p] = d.Components.Parameters.Get(path.Base(parameter.Ref))
				}
			}
			for r, response := range operation.Responses {
				if response.Value.Ref != "" {
					operation.Responses[r].Value = d.Components.Responses[path.Base(response.Value.Ref)]
				}
			}
		}
	}
	return d, nil
}

// Operations lists those under a tag, in the file's order.
func (d *Document) Operations(tag string) []Operation {
	var operations []Operation
	for _, route := range d.Paths {
		for _, operation := range route.Value {
			if slices.Contains(operation.Value.Tags, tag) {
				operations = append(operations, operation.Value)
			}
		}
	}
	return operations
}

// Ordered is a JSON object in the order in which it was written.
type Ordered[T any] []Named[T]

// Named is a member of an object.
type Named[T any] struct {
	Name  string
	Value T
}

// Get finds a member, or is the zero value.
func (o Ordered[T]) Get(name string) (value T) {
	if at := slices.IndexFunc(o, func(member Named[T]) bool { return member.Name == name }); at >= 0 {
		value = o[at].Value
	}
	return value
}

// UnmarshalJSON keeps the members' order.
func (o *Ordered[T]) UnmarshalJSON(content []byte) error {
	in := json.NewDecoder(bytes.NewReader(content))
	if _, err := in.Token(); err != nil {
		return err
	}
	for in.More() {
		name, err := in.Token()
		if err != nil {
			return err
		}
		var member Named[T]
		member.Name, _ = name.(string) // an object's keys are texts
		if err := in.Decode(&member.Value); err != nil {
			return err
		}
		*o = append(*o, member)
	}
	return nil
}
