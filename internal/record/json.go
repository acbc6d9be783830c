package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"cultureboard/internal/benchmark"
)

// ParseJSON reads one JSON value that starts on the given line. Where it is not JSON, that is reported and ok is false.
func ParseJSON(source []byte, line, maxDepth int, problems *benchmark.Problems) (value *Value, ok bool) {
	if !json.Valid(source) {
		source = quoteInfinities(source)
		checked := stringOrNonFinite.ReplaceAllFunc(source, standInForNaN)
		var ignored json.RawMessage
		if syntax, isSyntax := errors.AsType[*json.SyntaxError](json.Unmarshal(checked, &ignored)); isSyntax {
			reportSyntax(source, line, syntax, problems)
			return nil, false
		}
	}
	p := parser{rest: source, line: line, problems: problems}
	value, ok = p.value(nil, "", maxDepth)
	if !ok {
		problems.Addf(p.line, "", "is nested more than %d deep, which is the limit", maxDepth)
		return nil, false
	}
	return value, true
}

var stringOrNonFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\b(?:NaN|Infinity)\b`)

// standInForNaN lets the syntax around Python's bare NaN be checked, at the same offsets.
func standInForNaN(token []byte) []byte {
	if string(token) == "NaN" {
		return []byte("[ ]")
	}
	return token
}

// quoteInfinities turns Python's bare Infinity into text, so that the problem can name its field.
func quoteInfinities(source []byte) []byte {
	return stringOrNonFinite.ReplaceAllFunc(source, func(token []byte) []byte {
		if token[0] == '"' || string(token) == "NaN" {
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
// It is four times as quick as the tokens of a json.Decoder, which checks each again.
type parser struct {
	rest     []byte
	line     int
	problems *benchmark.Problems
}

// next passes over white space, commas and colons, and gives the byte after them.
func (p *parser) next() byte {
	for ; ; p.rest = p.rest[1:] {
		switch p.rest[0] {
		case '\n':
			p.line++
		case ' ', '\t', '\r', ',', ':':
		default:
			return p.rest[0]
		}
	}
}

func (p *parser) take(length int) []byte {
	taken := p.rest[:length]
	p.rest = p.rest[length:]
	return taken
}

// quoted reads a string.
func (p *parser) quoted() string {
	end, escaped := 1, false
	for ; p.rest[end] != '"'; end++ {
		if p.rest[end] == '\\' {
			escaped = true
			end++
		}
	}
	token := p.take(end + 1)
	if !escaped && utf8.Valid(token) {
		return string(token[1:end])
	}
	var text string
	_ = json.Unmarshal(token, &text) // it is valid
	return text
}

// bare reads a number, true, false, null or NaN.
func (p *parser) bare() string {
	end := bytes.IndexAny(p.rest, ",]} \t\r\n")
	if end < 0 {
		end = len(p.rest)
	}
	return string(p.take(end))
}

// value is not ok where the value is nested too deep.
func (p *parser) value(parent *Value, key string, depthLeft int) (v *Value, ok bool) {
	first := p.next()
	v = &Value{kind: null, line: p.line, key: key, parent: parent, problems: p.problems}
	switch first {
	case '{':
		v.kind = object
		return v, depthLeft > 0 && p.children(v, depthLeft-1)
	case '[':
		v.kind = list
		return v, depthLeft > 0 && p.children(v, depthLeft-1)
	case '"':
		v.kind, v.text = str, p.quoted()
	case 't', 'f':
		v.kind, v.text = boolean, p.bare()
	case 'N':
		v.text = p.bare()
		v.markAbsent()
	case 'n':
		p.bare()
	default:
		v.kind, v.text = number, p.bare()
	}
	return v, true
}

func (p *parser) children(v *Value, depthLeft int) bool {
	p.take(1) // the opening bracket
	for first := p.next(); first != ']' && first != '}'; first = p.next() {
		key := ""
		if v.kind == object {
			key = p.quoted()
		}
		child, ok := p.value(v, key, depthLeft)
		if !ok {
			return false
		}
		v.children = append(v.children, child)
	}
	p.take(1) // the closing bracket
	return true
}
