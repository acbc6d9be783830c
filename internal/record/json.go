package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
	value, err := p.value(nil, "", maxDepth)
	if err != nil {
		if errors.Is(err, errTooDeep) {
			err = fmt.Errorf("is nested more than %d deep, which is the limit", maxDepth)
		}
		problems.Addf(p.line, "", "%v", err)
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

var errTooDeep = errors.New("too deep")

type parser struct {
	decoder  *json.Decoder
	source   []byte
	counted  int64
	line     int
	problems *benchmark.Problems
}

func (p *parser) token() (json.Token, error) {
	token, err := p.decoder.Token()
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	offset := p.decoder.InputOffset()
	p.line += bytes.Count(p.source[p.counted:offset], []byte("\n"))
	p.counted = offset
	return token, err
}

func (p *parser) value(parent *Value, key string, depthLeft int) (*Value, error) {
	token, err := p.token()
	if err != nil {
		return nil, err
	}
	v := &Value{kind: null, line: p.line, key: key, parent: parent, problems: p.problems}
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
		return v, p.children(v, depthLeft-1)
	}
	return v, nil
}

func (p *parser) children(v *Value, depthLeft int) error {
	if depthLeft < 0 {
		return errTooDeep
	}
	for p.decoder.More() {
		key := ""
		if v.kind == object {
			token, err := p.token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		child, err := p.value(v, key, depthLeft)
		if err != nil {
			return err
		}
		v.children = append(v.children, child)
	}
	_, err := p.token()
	return err
}
