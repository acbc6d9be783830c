package dishes

import (
	"regexp"
	"strconv"

	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// The authors' tables were written by pandas, which gives "3.0" for 3 in a column that has blanks.
var wholeNumberPattern = regexp.MustCompile(`^(\d+)(?:\.0+)?$`)

func wholeNumber(cell *record.Value) string {
	if parts := wholeNumberPattern.FindStringSubmatch(cell.Prose()); parts != nil {
		if number, err := strconv.Atoi(parts[1]); err == nil {
			return strconv.Itoa(number)
		}
	}
	cell.Fail("%s is not a whole number", text.Quote(cell.Raw()))
	return ""
}

// yesOrNo counts a blank as no, as the authors do: their form let a rater stop once the image was not of food.
func yesOrNo(cell *record.Value) float64 {
	switch text.Fold(cell.Text()) {
	case "yes":
		return 1
	case "no", "":
	default:
		cell.Fail("%s is not Yes, No or blank", text.Quote(cell.Raw()))
	}
	return 0
}

func listIn(cell *record.Value) []string {
	items, ok := parseList(cell.Text())
	if !ok {
		cell.Fail("%s is not a list such as ['a', 'b']", text.Quote(cell.Raw()))
	}
	return items
}
