package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cultureboard/internal/text"
)

// splitWords gives a text's folded words: first those outside any brackets, then those of each remark. A remark within a
// remark is one of its own, and one that is never closed runs to the end.
func splitWords(wording string) [][]string {
	s := splitter{parts: [][]string{make([]string, 0, 6)}, open: []int{0}, word: make([]byte, 0, 32)}
	for rest := norm.NFD.String(text.Fold(wording)); rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
		switch {
		case r == '\'' || r == '’' || r == '‘' || r == 'ʼ' || r == 'ʻ':
			if len(s.word) > 0 && isLoneS(rest) {
				rest = rest[1:]
			}
		case r == text.Tatweel:
		case unicode.IsLetter(r) || unicode.IsNumber(r):
			s.addLetter(r)
		case unicode.IsMark(r):
			// Writers of these scripts often leave marks out. In others a mark tells words apart.
			if len(s.word) > 0 && !unicode.In(s.last, unicode.Latin, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Number) {
				s.word = utf8.AppendRune(s.word, r)
			}
		case isInvisible(r):
		case r == zeroWidthSpace && s.script != nil: // some writers put one between words, and most do not
		case r == '.' && len(s.word) == 1 && unicode.IsLetter(s.last) && isInitial(rest): // "e.g." is one word
		case r == '(' && len(s.word) > 0 && (strings.HasPrefix(rest, "s)") || strings.HasPrefix(rest, "es)")):
			_, rest, _ = strings.Cut(rest, ")") // "egg(s)" holds no remark
		default:
			s.endWord()
			s.followBracket(r)
		}
	}
	s.endWord()
	return s.parts
}

type splitter struct {
	parts [][]string
	// open is a stack of indices into parts; words go to the top one.
	open []int
	word []byte
	// last is the word's latest letter or digit.
	last rune
	// script is the word's, if that is one without spaces.
	script *unspacedScript
}

const (
	zeroWidthSpace = '\u200b'
	// longVowel belongs to both kinds of kana.
	longVowel = 'ー'
)

// addLetter starts a new word where a script without spaces starts or ends.
func (s *splitter) addLetter(r rune) {
	if script := unspacedScriptOf(r); script != s.script && r != longVowel {
		s.endWord()
		s.script = script
	}
	s.word = utf8.AppendRune(s.word, text.UsualLetter(r))
	s.last = r
}

func (s *splitter) endWord() {
	if len(s.word) == 0 {
		return
	}
	word := string(s.word)
	if len(word) != utf8.RuneCountInString(word) {
		word = norm.NFC.String(word)
	}
	part := s.open[len(s.open)-1]
	if s.script == nil {
		s.parts[part] = append(s.parts[part], word)
	} else {
		s.parts[part] = append(s.parts[part], s.script.words(word)...)
	}
	s.word = s.word[:0]
	s.script = nil
}

func (s *splitter) followBracket(r rune) {
	switch r {
	case '(', '[', '{', '【':
		s.open = append(s.open, len(s.parts))
		s.parts = append(s.parts, nil)
	case ')', ']', '}', '】':
		s.open = s.open[:max(1, len(s.open)-1)]
	}
}

// isLoneS reports whether the text after an apostrophe makes it a possessive.
func isLoneS(rest string) bool { return strings.HasPrefix(rest, "s") && isInitial(rest) }

// isInitial reports whether a text starts with a word of one letter from a to z.
func isInitial(text string) bool {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return false
	}
	next, _ := utf8.DecodeRuneInString(text[1:])
	return !unicode.In(next, unicode.Letter, unicode.Mark, unicode.Number)
}

// isInvisible holds for joiners, soft hyphens and direction marks, which do not end a word. A zero-width space does.
func isInvisible(r rune) bool { return r != zeroWidthSpace && unicode.Is(unicode.Cf, r) }
