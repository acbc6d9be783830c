package text

import (
	"regexp"
	"strings"
)

var unsafeInFileName = regexp.MustCompile(`[^a-z0-9.]+`)

// FileName makes a name safe as a file's on any system.
func FileName(name string) string {
	return strings.Trim(unsafeInFileName.ReplaceAllString(Plain(name), "-"), "-.")
}

// Defuse puts an apostrophe before text that a spreadsheet would run as a formula.
func Defuse(text string) string {
	if start := strings.TrimLeft(text, " "); start != "" && strings.ContainsRune("=+-@\t\r\n", rune(start[0])) {
		return "'" + text
	}
	return text
}
