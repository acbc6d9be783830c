package text

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\w.,=/:@+-]+$`)

// ShellWord quotes a text, if it needs that, for a command that the reader may copy into a shell.
func ShellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
