package intake

import (
	"strings"
	"unicode"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// CheckDetails tidies what a submitter says about an entry. Bad input gives a *benchmark.Problems.
func CheckDetails(given benchmark.Details) (benchmark.Details, error) {
	problems := &benchmark.Problems{File: "the entry's description"}
	value := func(name, text string) *record.Value {
		return record.NewRow(0, []string{name}, []string{strings.ToValidUTF8(text, "\uFFFD")}, problems).Field(name)
	}
	details := benchmark.Details{
		Model:        readModel(value("model", given.Model)),
		Variant:      value("variant", given.Variant).Label(maxNameLength),
		Organisation: value("organisation", given.Organisation).Label(maxNameLength),
		URL:          readLink(value("url", given.URL)),
		Judge:        value("judge", given.Judge).Label(maxNameLength),
		Notes:        value("notes", given.Notes).Prose(),
		Contact:      value("contact", given.Contact).Label(maxNameLength),
	}
	if len([]rune(details.Notes)) > maxProseLength {
		problems.Addf(0, "notes", "is over %s characters long", text.Number(maxProseLength))
	}
	switch text.NameKey(given.Relationship) {
	case "first", "firstparty":
		details.Relationship = benchmark.FirstParty
	case "third", "thirdparty":
		details.Relationship = benchmark.ThirdParty
	default:
		record.NewChoices("relationship", benchmark.FirstParty, benchmark.ThirdParty).Optional(value("relationship", given.Relationship))
	}
	return details, problems.Err()
}

func readModel(given *record.Value) string {
	name := given.RequiredLabel(maxNameLength)
	if name != "" && !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		given.Fail("%s needs at least one letter or digit", text.Quote(name))
	}
	return name
}
