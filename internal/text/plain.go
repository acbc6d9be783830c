package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Plain is Fold without accents, and with each UsualLetter: the form in which texts are searched and put in order.
func Plain(text string) string {
	folded := Fold(text)
	if isASCII(folded) {
		return folded
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(accents, r), isArabicMark(r), r == Tatweel:
			return -1
		case r == '’':
			return '\''
		}
		return UsualLetter(r)
	}, norm.NFD.String(folded))
}

// accents is the marks that people leave out when typing: Latin, Greek and Cyrillic accents, Hebrew vowel points,
// spaces and joiners of no width, and direction marks. The marks of most other scripts are letters in all but name.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0300, Hi: 0x036F, Stride: 1}, {Lo: 0x05B0, Hi: 0x05BD, Stride: 1},
	{Lo: 0x05BF, Hi: 0x05C1, Stride: 2}, {Lo: 0x05C2, Hi: 0x05C7, Stride: 5},
	{Lo: 0x1DC0, Hi: 0x1DFF, Stride: 1}, {Lo: 0x200B, Hi: 0x200F, Stride: 1}, {Lo: 0x202A, Hi: 0x202E, Stride: 1},
}}

// isArabicMark holds for vowel marks, and for a hamza above or below a letter.
func isArabicMark(r rune) bool { return r >= 0x0600 && r <= 0x06FF && unicode.IsMark(r) }

// Tatweel only stretches an Arabic word.
const Tatweel = '\u0640'

// UsualLetter undoes, for a lower-case letter, the Latin accents that Unicode does not decompose, and the differences
// between Arabic, Persian and Urdu keyboards.
func UsualLetter(r rune) rune {
	switch r {
	case 'ø':
		return 'o'
	case 'ł':
		return 'l'
	case 'đ':
		return 'd'
	case 'ħ':
		return 'h'
	case 'ı':
		return 'i'
	case '\u06cc', '\u0649': // Persian yeh, alef maksura
		return '\u064a' // yeh
	case '\u06a9': // keheh
		return '\u0643' // kaf
	case '\u0671': // alef wasla; the other alefs are a plain one and a mark
		return '\u0627' // alef
	case '\u0629', '\u06c1', '\u06c3', '\u06d5': // teh marbuta, and the Urdu and Persian forms of it and of heh
		return '\u0647' // heh
	}
	return r
}
