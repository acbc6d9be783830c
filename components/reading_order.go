package components

import (
	"bytes"
	"encoding/binary"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"cultureboard/internal/text"
)

// InReadingOrder keeps names in right-to-left scripts from scrambling a page. It works on the finished page, so that no
// heading, title, option or caption can be forgotten, and so that the sentences stay plain for the API and the files.
//
// The site's own sentences have their names isolated. A user's text, which a template marks with bdi or dir="auto", is
// given the direction of most of its words. templ escapes every angle bracket that is not a tag's, which makes the
// page easy to read.
func InReadingOrder(page []byte) []byte {
	if !hasRightToLeft(page) {
		return page
	}
	rest := string(page)
	ordered := bytes.NewBuffer(make([]byte, 0, len(page)+len(page)/16))
	for rest != "" {
		var words, tag string
		words, tag, rest = nextTag(rest)
		ordered.WriteString(isolateEscaped(words))
		name := tagName(tag)
		isVerbatim := slices.Contains(verbatim, name)
		if !isVerbatim && name != "bdi" && !strings.Contains(tag, autoDirection) || name == "input" {
			ordered.WriteString(isolateAttributes(tag))
			continue
		}
		var content string
		content, rest = contentOf(name, rest)
		if !isVerbatim && text.HasRightToLeft(content) {
			tag, content = directed(tag, content)
		}
		ordered.WriteString(tag)
		ordered.WriteString(content)
	}
	return ordered.Bytes()
}

// hasRightToLeft passes over ASCII eight bytes at a time, since that is nearly all of any page.
func hasRightToLeft(page []byte) bool {
	const highBits = 0x8080808080808080
	for len(page) > 0 {
		for len(page) > 8 && binary.LittleEndian.Uint64(page)&highBits == 0 {
			page = page[8:]
		}
		letter, size := utf8.DecodeRune(page)
		if size > 1 && text.HasRightToLeft(string(letter)) {
			return true
		}
		page = page[size:]
	}
	return false
}

// verbatim is the elements whose text is copied, sent back or read by a program.
var verbatim = []string{"script", "textarea", "pre", "code"}

const autoDirection = ` dir="auto"`

var (
	anyTag = regexp.MustCompile(`<[^>]*>`)
	// shownAttribute is a tooltip, or the source that is written under a saved chart.
	shownAttribute = regexp.MustCompile(` (?:title|data-source)="[^"]*"`)
)

// nextTag cuts markup at its first tag, which is empty if there is none.
func nextTag(markup string) (before, tag, after string) {
	start, end := strings.IndexByte(markup, '<'), strings.IndexByte(markup, '>')
	if start < 0 || end < start {
		return markup, "", ""
	}
	return markup[:start], markup[start : end+1], markup[end+1:]
}

// tagName starts with a slash for an end tag.
func tagName(tag string) string {
	if tag == "" {
		return ""
	}
	return tag[1:strings.IndexAny(tag, " >")]
}

// contentOf cuts what follows an element's start tag at its end tag.
func contentOf(name, markup string) (content, after string) {
	depth := 1
	for rest := markup; rest != ""; {
		var tag string
		_, tag, rest = nextTag(rest)
		switch tagName(tag) {
		case name:
			depth++
		case "/" + name:
			depth--
		}
		if depth == 0 {
			end := len(markup) - len(rest) - len(tag)
			return markup[:end], markup[end:]
		}
	}
	return markup, ""
}

// directed settles the direction of an element that holds a user's text. Where tags divide that text, a name may run
// across them, so nothing is isolated.
func directed(tag, content string) (directedTag, directedContent string) {
	open := strings.TrimSuffix(strings.Replace(tag, autoDirection, "", 1), ">")
	if text.ReadsFromTheRight(html.UnescapeString(anyTag.ReplaceAllString(content, " "))) {
		return open + ` dir="rtl">`, content
	}
	if !strings.Contains(content, "<") {
		content = isolateEscaped(content)
	}
	return open + ` dir="ltr">`, content
}

func isolateEscaped(words string) string {
	if !text.HasRightToLeft(words) {
		return words
	}
	return html.EscapeString(text.Isolate(html.UnescapeString(words)))
}

func isolateAttributes(tag string) string {
	if !text.HasRightToLeft(tag) {
		return tag
	}
	return shownAttribute.ReplaceAllStringFunc(tag, func(attribute string) string {
		name, value, _ := strings.Cut(strings.TrimSuffix(attribute, `"`), `"`)
		return name + `"` + isolateEscaped(value) + `"`
	})
}
