package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"cultureboard/internal/benchmark"
)

// ParseJSON reads one JSON value that starts on the given line. Where it is not JSON, that is reported and ok is false.
func ParseJSON(source []byte, line, maxDepth int, problems *benchmark.Problems) (value *Value, ok bool) {
	if !json.Valid(source) {
		source = quoteNonFinite(source)
		var ignored json.RawMessage
		if syntax, isSyntax := errors.AsType[*json.SyntaxError](json.Unmarshal(source, &ignored)); isSyntax {
			reportSyntax(source, line, syntax, problems)
			return nil, false
		}
	}
	p := parser{decoder: json.NewDecoder(bytes.NewReader(source)), source: source, line: line, problems: problems}
	p.decoder.UseNumber()
	value, ok = p.value(nil, "", maxDepth)
	if !ok {
		problems.Addf(p.line, "", "is nested more than %d deep, which is the limit", maxDepth)
		return nil, false
	}
	return value, true
}

var stringOrNonFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\b(?:NaN|Infinity)\b`)

// quoteNonFinite turns Python's bare NaN and Infinity into text, so that the problem can name their field.
func quoteNonFinite(source []byte) []byte {
	return stringOrNonFinite.ReplaceAllFunc(source, func(token []byte) []byte {
		if token[0] == '"' {
			return token
		}
		return strconv.AppendQuote(nil, string(token))
	})
}

func reportSyntax(source []byte, line int, syntax *json.SyntaxError, problems *benchmark.Problems) {
	before := bytes.TrimRight(source[:min(int(syntax.Offset), len(source))], "\n")
	line += bytes.Count(before, []byte("\n"))
	if strings.Contains(syntax.Error(), "unexpected end") {
		problems.Addf(line, "", "is not valid JSON: it is cut short")
		return
	}
	column := len(bytes.Runes(before[bytes.LastIndexByte(before, '\n')+1:]))
	problems.Addf(line, "", "is not valid JSON: %v, at column %d", syntax, column)
}

// parser builds values from JSON that is known to be valid, so that only its depth can still be wrong.
type parser struct {
	decoder  *json.Decoder
	source   []byte
	counted  int64
	line     int
	problems *benchmark.Problems
}

func (p *parser) token() json.Token {
	token, _ := p.decoder.Token() // valid JSON in memory gives no error
	offset := p.decoder.InputOffset()
	p.line += bytes.Count(p.source[p.counted:offset], []byte("\n"))
	p.counted = offset
	return token
}

// value is not ok where the value is nested too deep.
func (p *parser) value(parent *Value, key string, depthLeft int) (v *Value, ok bool) {
	token := p.token()
	v = &Value{kind: null, line: p.line, key: key, parent: parent, problems: p.problems}
	switch token := token.(type) {
	case string:
		v.kind, v.text = str, token
	case json.Number:
		v.kind, v.text = number, string(token)
	case bool:
		v.kind, v.text = boolean, strconv.FormatBool(token)
	case json.Delim:
		v.kind = list
		if token == '{' {
			v.kind = object
		}
		return v, depthLeft > 0 && p.children(v, depthLeft-1)
	}
	return v, true
}

func (p *parser) children(v *Value, depthLeft int) bool {
	for p.decoder.More() {
		key := ""
		if v.kind == object {
			key, _ = p.token().(string)
		}
		child, ok := p.value(v, key, depthLeft)
		if !ok {
			return false
		}
		v.children = append(v.children, child)
	}
	p.token() // the closing bracket
	return true
}
