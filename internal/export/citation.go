package export

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"cultureboard/internal/board"
)

// Citation is one view of one revision of a board. With no Title and no View, that is its whole leaderboard.
type Citation struct {
	Board *board.Board
	// Address is a permanent link to these figures.
	Address string
	// Title says what the view shows.
	Title string
	// View tells it from the revision's other views, in letters, digits and hyphens.
	View string
}

func (c Citation) title() string { return cmp.Or(c.Title, c.Board.Benchmark.Title+" leaderboard") }

// Label names the view in a paper's source, where it must differ from every other.
func (c Citation) Label() string {
	return strings.TrimSuffix(fmt.Sprintf("%s-r%d-%s", c.Board.Benchmark.ID, c.Board.Revision.Number, c.View), "-")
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
	figures := misc("cultureboard-"+c.Label(),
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
