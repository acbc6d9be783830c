package intake

import (
	"strings"
	"unicode"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/record"
	"cultureboard/internal/text"
)

// formField makes a form's field into a value that reports its own problems.
func formField(name, text string, problems *benchmark.Problems) *record.Value {
	return record.NewRow(0, []string{name}, []string{strings.ToValidUTF8(text, "\uFFFD")}, problems).Field(name)
}

const maxReasonLength = 2000

// CheckReason tidies why a maintainer did something. Bad input gives a *benchmark.Problems.
func CheckReason(given string) (string, error) { return checkField("reason", given, maxReasonLength) }

// CheckLabel tidies a new version's label. Bad input gives a *benchmark.Problems.
func CheckLabel(given string) (string, error) { return checkField("label", given, maxSlugLength) }

// CheckContact tidies how a maintainer can reach a submitter, which may be blank.
// Bad input gives a *benchmark.Problems.
func CheckContact(given string) (string, error) {
	problems := &benchmark.Problems{File: "the request"}
	contact := formField("contact", given, problems).Label(maxNameLength)
	return contact, problems.Err()
}

func checkField(name, given string, maxLength int) (string, error) {
	problems := &benchmark.Problems{File: "the request"}
	label := formField(name, given, problems).RequiredLabel(maxLength)
	return label, problems.Err()
}

// CheckCorrection tidies what a reader typed. Bad input gives a *benchmark.Problems.
func CheckCorrection(c benchmark.Correction, limits Limits) (benchmark.Correction, error) {
	problems := &benchmark.Problems{File: "the correction"}
	verdicts := []string{string(benchmark.Belongs), string(benchmark.Wrong), string(benchmark.Offensive)}
	if c.Subject == benchmark.AboutReference {
		verdicts = append(verdicts, string(benchmark.Same))
	}
	c.Verdict = benchmark.Verdict(record.NewChoices("verdict", verdicts...).Read(formField("verdict", string(c.Verdict), problems)))
	c.SameAs = readSameAs(formField("same_as", c.SameAs, problems), c, limits)
	c.Reason = formField("reason", c.Reason, problems).RequiredLabel(maxReasonLength)
	c.Source = formField("source", c.Source, problems).Label(maxReasonLength)
	c.Tie = formField("tie", c.Tie, problems).Label(maxReasonLength)
	c.Credit = formField("credit", c.Credit, problems).Label(maxNameLength)
	if c.Subject != benchmark.AboutSample {
		c.Text = formField("descriptor", c.Text, problems).RequiredLabel(max(limits.DescriptorLength, maxProseLength))
	}
	return c, problems.Err()
}

// readSameAs never drops a wording in silence: whoever typed one has probably ticked the wrong verdict.
func readSameAs(given *record.Value, c benchmark.Correction, limits Limits) string {
	if c.Verdict != benchmark.Same {
		if given.Present() && c.Verdict != "" {
			given.Fail("goes only with “This is the same as …”; choose that, or leave this empty")
		}
		return ""
	}
	wording := given.RequiredLabel(limits.DescriptorLength)
	if wording != "" && text.Fold(wording) == text.Fold(c.Text) {
		given.Fail("must be another wording than %s; case and spacing make no difference", text.Quote(c.Text))
	}
	return wording
}

// CheckDetails tidies what a submitter says about an entry. Bad input gives a *benchmark.Problems.
func CheckDetails(given benchmark.Details) (benchmark.Details, error) {
	problems := &benchmark.Problems{File: "the entry's description"}
	value := func(name, text string) *record.Value { return formField(name, text, problems) }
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
