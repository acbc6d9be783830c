package encoder

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"
)

// splitter evens out a text and splits it into words, as Hugging Face's BertNormalizer and BertPreTokenizer do.
type splitter struct {
	Type      string
	Cleans    bool `json:"clean_text"`
	SplitsHan bool `json:"handle_chinese_chars"`
	Lowercase bool
	// StripsAccents follows Lowercase where it is nil.
	StripsAccents *bool `json:"strip_accents"`

	lowercaseFirst bool
}

func (s splitter) words(whole string) []string {
	if s.lowercaseFirst {
		whole = lowercase(whole)
	}
	if s.Cleans {
		whole = without(whole, isUnprinted)
	}
	if s.SplitsHan {
		whole = setApart(whole, isHan)
	}
	if s.StripsAccents == nil && s.Lowercase || s.StripsAccents != nil && *s.StripsAccents {
		whole = without(norm.NFD.String(whole), isAccent)
	}
	if s.Lowercase {
		whole = lowercase(whole)
	}
	return strings.Fields(setApart(whole, isPunctuation))
}

// lowercase keeps the dot of İ, the one letter that becomes two.
func lowercase(whole string) string {
	return strings.ToLower(strings.ReplaceAll(whole, "İ", "i\u0307"))
}

func without(whole string, isDropped func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if isDropped(r) {
			return -1
		}
		return r
	}, whole)
}

// setApart makes some letters words by themselves.
func setApart(whole string, isWord func(rune) bool) string {
	var spaced strings.Builder
	for _, r := range whole {
		if isWord(r) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	return spaced.String()
}

// known is the letters that Hugging Face's tokenizer can classify, which are Unicode 8's. It takes later ones for parts of words.
var known = rangetable.Assigned("8.0.0")

// Unicode has moved a few letters since, and these say what they were.
var (
	wasAccent      = map[rune]bool{0x1734: true, 0x1885: false, 0x1886: false, 0xA9BD: false, 0x111C9: false}
	wasPunctuation = map[rune]bool{0x166D: true, 0x111C9: true}
)

func isUnprinted(r rune) bool {
	if r == '\t' || r == '\n' || r == '\r' {
		return false
	}
	return r == unicode.ReplacementChar || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co) && unicode.Is(known, r)
}

func isAccent(r rune) bool {
	if was, hasMoved := wasAccent[r]; hasMoved {
		return was
	}
	return unicode.Is(unicode.Mn, r) && unicode.Is(known, r)
}

// isPunctuation counts ASCII's symbols too.
func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) && unicode.Is(known, r) || wasPunctuation[r] || r <= unicode.MaxASCII && unicode.IsSymbol(r)
}

// hanBlocks is the tokenizer's own list, which is not quite Unicode's.
var hanBlocks = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3400, Hi: 0x4DBF, Stride: 1}, {Lo: 0x4E00, Hi: 0x9FFF, Stride: 1}, {Lo: 0xF900, Hi: 0xFAFF, Stride: 1}},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1}, {Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1}, {Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

func isHan(r rune) bool { return unicode.Is(hanBlocks, r) }
