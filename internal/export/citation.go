package export

import (
	"fmt"
	"strconv"
	"strings"

	"cultureboard/internal/board"
)

// Citation is one revision of a board, or one entry on it.
type Citation struct {
	Board *board.Board
	// Entry is nil for the whole board.
	Entry *board.Entry
	// Address is a permanent link to these figures.
	Address string
	// Aside, which may be "", ends the title with the filters.
	Aside string
}

func (c Citation) title() string {
	if c.Entry != nil {
		return c.Entry.Name() + " on " + c.Board.Benchmark.Title + c.Aside
	}
	return c.Board.Benchmark.Title + " leaderboard" + c.Aside
}

func (c Citation) note() string {
	revision := c.Board.Revision
	return strings.TrimSpace(fmt.Sprintf("Version %s, revision %d, %s. %s",
		c.Board.Benchmark.Version, revision.Number, revision.CreatedAt.Format("2 January 2006"), Notice(c.Board)))
}

// Text is the reference to the figures in plain words.
func (c Citation) Text() string {
	return "Cultureboard. " + c.title() + ". " + c.note() + " " + c.Address
}

// BibTeX gives the benchmark's own paper first, where it names one, and then the figures.
func (c Citation) BibTeX() string {
	key := "cultureboard-" + c.Board.Benchmark.ID + "-r" + strconv.Itoa(c.Board.Revision.Number)
	if c.Entry != nil {
		key += "-" + c.Entry.ID
	}
	figures := misc(key,
		field{"author", "{Cultureboard}"},
		field{"title", protected(c.title())},
		field{"year", strconv.Itoa(c.Board.Revision.CreatedAt.Year())},
		field{"howpublished", address(c.Address)},
		field{"note", EscapeTeX(c.note())})
	if own := paper(c.Board.Benchmark); own != "" {
		return own + "\n" + figures
	}
	return figures
}

// field is one line of a BibTeX entry. Its value is escaped already.
type field struct{ name, value string }

func misc(key string, fields ...field) string {
	var entry strings.Builder
	entry.WriteString("@misc{" + key + ",\n")
	for _, f := range fields {
		if f.value != "" {
			entry.WriteString("  " + f.name + " = {" + f.value + "},\n")
		}
	}
	return entry.String() + "}\n"
}

// protected keeps a style from changing a title's capitals or splitting a name.
func protected(text string) string { return "{" + EscapeTeX(text) + "}" }

var unsafeInAddress = strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C", " ", "%20", "^", "%5E")

func address(url string) string {
	if url == "" {
		return ""
	}
	return `\url{` + unsafeInAddress.Replace(url) + "}"
}
