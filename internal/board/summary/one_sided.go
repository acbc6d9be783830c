package summary

import (
	"fmt"

	"cultureboard/internal/board"
	"cultureboard/internal/board/validity"
	"cultureboard/internal/text"
)

// OneSided warns of a judge or a question, with the counts and what they cannot tell. It quotes no question.
func OneSided(b *board.Board, found validity.OneSided) string {
	subject := "The judge " + found.Judge + " answered"
	switch {
	case found.IsQuestion():
		subject = "This question was answered"
	case found.Entry != "":
		subject = "The judge of " + b.Entry(found.Entry).Name() + " answered"
	}
	counts := fmt.Sprintf("%s “%s” %s of %s times", subject, found.Answer, text.Number(found.Count), text.Number(found.Answers))
	if found.Leans {
		counts += fmt.Sprintf(", and %s of %s times where another answer was expected",
			text.Number(found.Count-found.AsExpected), text.Number(found.OthersExpected))
	}
	return counts + ". " + OneSidedMeaning(found)
}

// OneSidedMeaning says what may lie behind one-sided answers.
func OneSidedMeaning(found validity.OneSided) string {
	const unknown = " The answers alone cannot say which."
	switch {
	case found.Leans:
		return "The judge may lean that way whatever it is shown, or the samples may really do well on one kind of question " +
			"and badly on the other." + unknown
	case found.Passes():
		return "That is the expected answer, so the models may really pass, or the judge may miss their faults." + unknown
	}
	return "That is not the expected answer, so the models may really fall short, or the judge or the wording may be at fault." + unknown
}
