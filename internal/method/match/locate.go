package match

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cultureboard/internal/text"
)

// Sought is a wording to look for in a text. Where a line starts with its Heading and a colon, it is looked for only
// from there to the next such line, so that the utensil "spoon" is not found in "a spoon of salt".
type Sought struct{ Text, Heading string }

// Place is where one of the wordings stands, in bytes.
type Place struct{ Sought, Start, End int }

// Locate finds at most one place for each wording, and lists them in the text's order. No two overlap. It decides no
// match and no figure: it only tells a page where to put a mark.
func Locate(written string, sought []Sought) []Place {
	// These bound the work that one long text can cause. Wordings whose turn comes after that get no place.
	const maxPieces, maxComparisons = 10_000, 1_000_000
	all := piecesOf(written, maxPieces)
	sections := sectionsOf(all, sought)
	wanted, pending := make([][]piece, len(sought)), make([]int, len(sought))
	for i := range sought {
		wanted[i], pending[i] = piecesOf(sought[i].Text, maxPieces), i
	}
	// Longer wordings choose first, so that "pepper" leaves "bell pepper" whole.
	slices.SortStableFunc(pending, func(a, b int) int { return cmp.Compare(len(wanted[b]), len(wanted[a])) })

	var places []Place
	comparisons := 0
	for _, alike := range []func(found, wanted *piece) bool{sameLetters, sameWord} {
		counting := func(found, wanted *piece) bool {
			comparisons++
			return comparisons <= maxComparisons && alike(found, wanted)
		}
		var left []int
		for _, i := range pending {
			if comparisons > maxComparisons {
				break
			}
			if run := take(sections[sought[i].Heading], wanted[i], counting); run != nil {
				places = append(places, Place{Sought: i, Start: run[0].start, End: run[len(run)-1].end})
			} else {
				left = append(left, i)
			}
		}
		pending = left
	}
	slices.SortFunc(places, func(a, b Place) int { return cmp.Compare(a.Start, b.Start) })
	return places
}

// piece is a word, a sign, a line break or, in a script without spaces, one letter with its marks.
type piece struct {
	start, end int
	folded     string
	// key is worked out when it is first needed.
	key   string
	taken bool
}

func piecesOf(s string, limit int) (pieces []piece) {
	inWord := false
	for at := 0; at < len(s) && len(pieces) <= limit; {
		r, size := utf8.DecodeRuneInString(s[at:])
		last := len(pieces) - 1
		isAttached := last >= 0 && pieces[last].end == at && (unicode.IsMark(r) || isInvisible(r))
		isOfWord := unicode.In(r, unicode.Letter, unicode.Number) && unspacedScriptOf(r) == nil
		switch {
		case isAttached, isOfWord && inWord:
			pieces[last].end += size
		case r != '\n' && unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
			inWord = false
		default:
			pieces = append(pieces, piece{start: at, end: at + size})
			inWord = isOfWord
		}
		at += size
	}
	for i := range pieces {
		pieces[i].folded = text.Fold(s[pieces[i].start:pieces[i].end])
	}
	return pieces
}

// sectionsOf gives each heading its part of the text, or all of it.
func sectionsOf(all []piece, sought []Sought) map[string][]piece {
	type section struct {
		heading    string
		start, end int
	}
	var found []section
	sections := map[string][]piece{}
	for _, s := range sought {
		if _, seen := sections[s.Heading]; seen {
			continue
		}
		sections[s.Heading] = all
		label := piecesOf(s.Heading+":", len(all))
		for at := range all {
			if startsLine := at == 0 || all[at-1].folded == ""; startsLine && startsWith(all[at:], label, sameLetters) {
				found = append(found, section{s.Heading, at, at + len(label)})
				break
			}
		}
	}
	slices.SortFunc(found, func(a, b section) int { return cmp.Compare(b.start, a.start) })
	end := len(all)
	for _, s := range found {
		sections[s.heading] = all[min(s.end, end):end]
		end = s.start
	}
	return sections
}

// take finds the first run of free pieces that is like the wanted ones, and keeps it from later wordings.
func take(section, wanted []piece, alike func(found, wanted *piece) bool) []piece {
	for at := range section {
		if startsWith(section[at:], wanted, alike) {
			run := section[at : at+len(wanted)]
			for i := range run {
				run[i].taken = true
			}
			return run
		}
	}
	return nil
}

func startsWith(pieces, wanted []piece, alike func(found, wanted *piece) bool) bool {
	for i := range wanted {
		if i == len(pieces) || pieces[i].taken || !alike(&pieces[i], &wanted[i]) {
			return false
		}
	}
	return len(wanted) > 0
}

func sameLetters(found, wanted *piece) bool { return found.folded == wanted.folded }

var (
	// Arabic and Hebrew write "and", "the" and some prepositions as the start of the next word.
	attachedBefore = regexp.MustCompile(`^([وف]?([بلك]?(ال)?|لل)|ו?[בלכמש]?ה?)$`)
	// Korean writes its particles as the end of the word before.
	attachedAfter = regexp.MustCompile(`^([은는이가을를와과도로에의나랑]|으로|에서|이나|이랑|하고)$`)
)

// sameWord also takes another form of a word, such as its plural.
func sameWord(found, wanted *piece) bool {
	for _, p := range []*piece{found, wanted} {
		if p.key == "" {
			p.key = Key(p.folded)
		}
	}
	if before, ends := strings.CutSuffix(found.key, wanted.key); ends && wanted.key != "" {
		return attachedBefore.MatchString(before)
	}
	after, starts := strings.CutPrefix(found.key, wanted.key)
	return starts && wanted.key != "" && attachedAfter.MatchString(after)
}
