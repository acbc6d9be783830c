package summary

import (
	"slices"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/board"
	"cultureboard/internal/geo"
	"cultureboard/internal/lists"
	"cultureboard/internal/method"
	"cultureboard/internal/text"
)

// Illustration marks a benchmark that is Illustrative.
const Illustration = "An illustration, on stand-in data"

// Round writes a figure for a headline: a share in whole percent, and anything else as tables have it.
func Round(unit method.Unit, e board.Estimate) string {
	if unit == method.Share && e.Exists {
		return Percent(e.Value)
	}
	return Value(unit, e)
}

// reaching says what some rows come to: "drew the right dish 82% of the time", or else "scores 82%". The benchmark's own
// phrase says what the figure is, so the claim then does not name it.
func (c claim) reaching(t *board.Table, rows []*board.Row, figure string) claim {
	phrase, isReported := t.Board.ReadsAs(t.Figure), rows[0].Entry.IsReported()
	switch {
	case phrase != "" && isReported:
		c.figure = nil
		return c.saying("reportedly " + phrase + " " + figure + " of the time")
	case phrase != "":
		c.figure = nil
		return c.saying(phrase + " " + figure + " of the time")
	case isReported:
		return c.saying(agreeing(len(rows), "is", "are") + " reported at " + figure)
	}
	return c.saying(verb("score", rows) + " " + figure)
}

// Ends gives an entry's figures for the countries that it serves best and least well. It does not call them that, since
// others may lie within their intervals.
func Ends(s *board.Spread) string {
	t, best, least := s.Table, s.Best(), s.Least()
	c := claimOn(t)
	c.subject = []*board.Row{s.Row}
	c = c.reaching(t, c.subject, Round(t.Unit(), best.Estimate))
	c.says += " for " + geo.NameInSentence(best.Country.Code) + " and " + Round(t.Unit(), least.Estimate) +
		" for " + geo.NameInSentence(least.Country.Code)
	if !s.Row.Entry.IsReported() && !s.IsClear() {
		c.but = "though their intervals overlap"
	}
	return c.String()
}

// EndsBasis says whose figures a spread has, and how good their source is.
func EndsBasis(s *board.Spread) string {
	t, name := s.Table, s.Row.Entry.Name()
	isLevel := func(rival *board.Row) bool { return board.CompareMerit(t.Figure.Better, s.Row.All, rival.All) == 0 }
	var basis string
	switch rivals := t.MeanOf(); {
	case s.Row.Entry.IsReported():
		return "These figures are a paper’s, and have no intervals. Source: " + text.Sentence(s.Best().Source)
	case s.Row.Rank == 0:
		basis = name + " has no rank"
	case len(rivals) == 1:
		basis = name + " is the only ranked entry"
	case isLevel(rivals[0]) && isLevel(rivals[1]):
		basis = name + " ties for first place"
	case s.Row.Rank == 1:
		basis = name + " has the best mean of the " + Spelled(len(rivals)) + " " + kindOf(t.Board) + rowsNoun(rivals)
	default:
		basis = name + " ranks " + text.Number(s.Row.Rank) + " of " + text.Number(len(rivals))
	}
	basis += " on " + t.Board.Benchmark.Title
	if t.Board.Revision.Contributed {
		basis += ", a contributed study"
	}
	basis += "."
	if judge := s.Row.Entry.Judge; judge != "" {
		basis += " Judge: " + text.Sentence(judge)
	}
	return basis
}

// kindOf stands before "models", for a reader who does not know them by name.
func kindOf(b *board.Board) string {
	if b.Benchmark.Modality == "text" {
		return "language "
	}
	return b.Benchmark.Modality + " "
}

// HereAndElsewhere says how a table's entries do for one country against the others.
func HereAndElsewhere(contrast *board.Contrast) string {
	t, rows := contrast.Table, contrast.Table.MeanOf()
	c := claimOn(t).reaching(t, rows, Round(t.Unit(), contrast.Here))
	c.prompts = contrast.Here.Prompts
	others, who := Spelled(len(contrast.Others))+" other countries", Spelled(len(rows))+" "+rowsNoun(rows)
	if len(contrast.Others) == 1 {
		others = geo.NameInSentence(contrast.Others[0].Code)
	}
	if len(rows) == 1 {
		who = rows[0].Entry.Name()
	}
	if len(rows) > 1 || len(contrast.Others) > 1 {
		who = "On average, " + who
	}
	c.says = who + " " + c.says + " for " + geo.NameInSentence(contrast.Country.Code) + " and " +
		Round(t.Unit(), contrast.Elsewhere) + " for " + others
	if contrast.Decides() && contrast.Sign() == 0 {
		c.but = "which is no clear difference"
	}
	return c.String()
}

// ContrastVerdict says in a few words what a contrast shows.
func ContrastVerdict(c *board.Contrast) string {
	switch {
	case c.Sign() < 0:
		return "Served less well than elsewhere"
	case c.Sign() > 0:
		return "Served better than elsewhere"
	case c.Decides():
		return "No clear difference"
	case c.Table.MeanOf()[0].Entry.IsReported():
		return "Reported, with no interval"
	}
	return "Too few prompts to tell"
}

// ContrastTally counts the verdicts of one country's contrasts, so that the clearest cannot pass for all of them.
// It is "" where there is only one.
func ContrastTally(contrasts []*board.Contrast) string {
	if len(contrasts) < 2 {
		return ""
	}
	deciding, others := lists.Split(contrasts, (*board.Contrast).Decides)
	if len(deciding) == 0 {
		return "No benchmark can tell whether models do better or worse here than elsewhere."
	}
	var parts []string
	count := func(finding string, sign int) {
		switch n := len(lists.Filter(deciding, func(c *board.Contrast) bool { return c.Sign() == sign })); {
		case n == len(contrasts):
			parts = append(parts, "each finds "+finding)
		case n > 0:
			parts = append(parts, Spelled(n)+agreeing(n, " finds ", " find ")+finding)
		}
	}
	count("that models do worse here than elsewhere", -1)
	count("that models do better here than elsewhere", 1)
	count("no clear difference", 0)
	if len(others) > 0 {
		parts = append(parts, Spelled(len(others))+" cannot tell")
	}
	return "Of " + Spelled(len(contrasts)) + " benchmarks, " + text.Join(parts) + "."
}

// Dissent warns where some of a country's contrasts clearly point the other way from one of them, and is otherwise "".
func Dissent(one *board.Contrast, all []*board.Contrast) string {
	against := lists.Filter(all, func(c *board.Contrast) bool { return c.Sign()*one.Sign() < 0 })
	if len(against) == 0 {
		return ""
	}
	return ", but the reverse on " + spelledCount(len(against), "other")
}

// EvenTheTop says how seldom a country's top entry succeeds. It is "" unless the benchmark has words for that, every
// ranked entry's interval lies below a half, and no row without a rank is higher.
func EvenTheTop(t *board.Table) string {
	mayMostlySucceed := func(row *board.Row) bool { return !row.All.Decides() || row.All.High >= 0.5 }
	if t.Board.ReadsAs(t.Figure) == "" || t.Figure.Better != method.Higher || len(t.Ranked) < 2 ||
		slices.ContainsFunc(t.Ranked, mayMostlySucceed) {
		return ""
	}
	top := t.Ranked[0]
	if slices.ContainsFunc(t.Rows(), func(row *board.Row) bool { return board.CompareMerit(t.Figure.Better, row.All, top.All) < 0 }) {
		return ""
	}
	c := claimOn(t).reaching(t, t.Ranked[:1], "only "+Round(t.Unit(), top.All))
	c.prompts = top.All.Prompts
	return c.saying("Even the one that scores highest, " + top.Entry.Name() + ", " + c.says).String()
}

// Leader says in a few words who leads a table.
func Leader(t *board.Table) string {
	reported := lists.Filter(t.Reported, func(row *board.Row) bool { return row.HasAny() })
	switch leader := clearLeader(t); {
	case t.Board.Benchmark.Illustrative:
		return Illustration
	case len(t.Ranked) == 0 && len(reported) > 0:
		return "Published figures for " + spelledCount(len(reported), "model") + ", unranked"
	case len(t.Rows()) == 0:
		return "No figures per model yet"
	case len(t.Ranked) == 0 || !t.Ordered():
		return "No entry has a rank"
	case len(t.Ranked) == 1:
		return leader.Entry.Name() + " is the only ranked entry"
	case !t.Ranked[0].All.Decides():
		return "Too few prompts to call"
	case leader == nil:
		return "Too close to call"
	default:
		return leader.Entry.Name() + " leads"
	}
}

// TopGap is the row whose gap stands for a table's at a glance: the first of those that a sentence would speak of, or nil.
func TopGap(t *board.Table) (top *board.Row, others []*board.Row) {
	rows := gapRows(t)
	if len(rows) == 0 {
		return nil, nil
	}
	return rows[0], rows[1:]
}

// GapTally says how many of a table's entries have a clear gap, so that the top one's cannot pass for all of them.
// It is "" where there are no others, or no intervals.
func GapTally(t *board.Table) string {
	rows := gapRows(t)
	if len(rows) < 2 || !slices.ContainsFunc(rows, func(row *board.Row) bool { return row.Gap.Decides() }) {
		return ""
	}
	apart := lists.Filter(rows, func(row *board.Row) bool { return row.Gap.Sign() != 0 })
	if len(apart) == 0 {
		return "None of the " + Spelled(len(rows)) + " " + rowsNoun(rows) + " shows a clear gap"
	}
	c := claimOnGaps(t, apart)
	c.figure, c.verdict = nil, board.Holds
	if pointBothWays(apart) {
		c.but = bothWays
	}
	return c.saying(verb("show", apart) + " a clear gap").String()
}

// GapCount counts benchmarks by what their top entry's gap shows. Each table must have a gap.
func GapCount(tables []*board.Table) string {
	bySide, undecided, holding := map[benchmark.Group]int{}, 0, 0
	for _, t := range tables {
		if top, _ := TopGap(t); top.Gap.Decides() && t.Figure.Judges() {
			bySide[Favours(t.Figure, top.Gap)]++
			if top.Verdict == board.Holds {
				holding++
			}
		} else {
			undecided++
		}
	}
	decided := len(tables) - undecided
	if decided == 0 {
		return "No benchmark here can say how sure its gap is, so none settles it."
	}
	sentence := "The top model does clearly better for the benchmark’s countries of the North on " + noneOr(bySide[benchmark.North]) +
		" of " + spelledCount(decided, "benchmark") + ", and for those of the South on " + noneOr(bySide[benchmark.South]) + "."
	if bySide[""] > 0 {
		sentence += " On " + Spelled(bySide[""]) + " there is no clear gap."
	}
	if undecided > 0 {
		sentence += " " + text.Upper(Spelled(undecided)) + " more cannot tell."
	}
	switch clear := decided - bySide[""]; {
	case holding == 0 && clear > 0:
		sentence += " None of these gaps passes every check, so none speaks for North and South in general."
	case holding < clear:
		sentence += " Only " + Spelled(holding) + " of the clear gaps " + agreeing(holding, "passes", "pass") +
			" every check; any other speaks for its own countries alone."
	}
	return sentence
}

func noneOr(count int) string {
	if count == 0 {
		return "none"
	}
	return Spelled(count)
}
