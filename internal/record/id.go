package record

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	plainNumber = regexp.MustCompile(`^(\d+)(?:[.,](\d+))?$`)
	// "1.000" and "1,000" may be a thousand.
	maybeThousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
)

// canonicalNumber is the one spelling of an id that is a number.
func canonicalNumber(id string) (digits string, ok bool) {
	if id == "" || id[0] < '0' || id[0] > '9' {
		return "", false
	}
	parts := plainNumber.FindStringSubmatch(id)
	if parts == nil || maybeThousands.MatchString(id) {
		return "", false
	}
	return strings.TrimSuffix(cmp.Or(strings.TrimLeft(parts[1], "0"), "0")+"."+strings.TrimRight(parts[2], "0"), "."), true
}

// WholeID gives "3" for the "3.0" of a tool that holds ids as floats. Any other id stays as it is.
func WholeID(id string) string {
	if point := strings.IndexAny(id, ".,"); point > 0 {
		if digits, _ := canonicalNumber(id); digits == id[:point] {
			return digits
		}
	}
	return id
}
