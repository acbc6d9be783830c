package dishes

import (
	"regexp"
	"strconv"

	"cultureboard/internal/dataset/upstream"
	"cultureboard/internal/geo"
	"cultureboard/internal/text"
)

// The authors' tables were written by pandas, which gives "3.0" for 3 in a column that has blanks.
var wholeNumberPattern = regexp.MustCompile(`^(\d+)(?:\.0+)?$`)

func wholeNumber(row upstream.Row, column string) (string, error) {
	if parts := wholeNumberPattern.FindStringSubmatch(row.Get(column)); parts != nil {
		if number, err := strconv.Atoi(parts[1]); err == nil {
			return strconv.Itoa(number), nil
		}
	}
	return "", row.Errorf(column, "%s is not a whole number", text.Quote(row.Get(column)))
}

// yesOrNo counts a blank as no, as the authors do: their form let a rater stop once the image was not of food.
func yesOrNo(row upstream.Row, column string) (float64, error) {
	switch text.Fold(row.Get(column)) {
	case "yes":
		return 1, nil
	case "no", "":
		return 0, nil
	}
	return 0, row.Errorf(column, "%s is not Yes, No or blank", text.Quote(row.Get(column)))
}

func countryCode(row upstream.Row, column, spelling string) (string, error) {
	code, err := geo.Lookup(spelling)
	if err != nil {
		return "", row.Errorf(column, "%v", err)
	}
	return code, nil
}
