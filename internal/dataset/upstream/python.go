package upstream

import (
	"regexp"
	"strings"
)

var (
	// pythonString matches strings in either kind of quotes, so that a quote inside one starts no other.
	pythonString = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`)
	// jsonEscapes passes over \\ and \" as pairs, so that their second halves are not read again.
	jsonEscapes = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`, `\x`, `\u00`)
)

// PythonToJSON rewrites the strings of Python's lists and dictionaries as JSON's, on the same lines. What else JSON lacks,
// such as None or a tuple, stays as it is, for the JSON parser to refuse.
func PythonToJSON(source string) string {
	return pythonString.ReplaceAllStringFunc(source, func(literal string) string {
		return `"` + jsonEscapes.Replace(literal[1:len(literal)-1]) + `"`
	})
}
