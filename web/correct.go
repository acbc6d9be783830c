package web

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/catalog"
	"cultureboard/internal/route"
	"cultureboard/internal/text"
)

// draftFunc makes the empty form for what the address names.
type draftFunc func(*request) (components.CorrectionForm, error)

// draftCorrection starts from a finding (kind), or from something in the benchmark itself (about).
func draftCorrection(r *request) (form components.CorrectionForm, err error) {
	subjects := []string{string(benchmark.AboutReference), string(benchmark.AboutStereotype), string(benchmark.AboutQuestion)}
	v, err := r.boardView()
	if err != nil {
		return form, err
	}
	if err := v.Choose(route.About, subjects); err != nil {
		return form, err
	}
	index, err := r.index(v.Board)
	if err != nil {
		return form, err
	}
	form = components.CorrectionForm{View: v, Correction: benchmark.Correction{
		Subject: benchmark.Subject(v.Link.Get(route.About)), Dimension: v.Link.Get(route.Dimension), Text: v.Link.Get(route.Descriptor),
	}}
	if form.Subject != "" && v.Prompt != nil && (form.Text != "" || form.IsNew()) {
		form.Prompts = []*benchmark.Prompt{v.Prompt}
		return form, nil
	}
	if form.Text == "" {
		return form, benchmark.Errorf(benchmark.Invalid,
			"a correction starts from a finding's page or from a prompt's, which say what it is about")
	}
	finding, err := v.FindFinding(index)
	if err != nil {
		return form, err
	}
	form.Kind, form.Subject = finding.Kind, finding.Kind.Concerns
	form.Dimension, form.Text = finding.Dimension, finding.Text
	for _, occurrence := range index.Spread(finding, v.FindingsFilter()).Occurrences {
		if !slices.Contains(form.Prompts, occurrence.Prompt) {
			form.Prompts = append(form.Prompts, occurrence.Prompt)
		}
	}
	if len(form.Prompts) == 0 {
		return form, benchmark.Errorf(benchmark.NotFound, "no sample under these filters has the finding %s", text.Quote(form.Text))
	}
	return form, nil
}

func draftReport(r *request) (components.CorrectionForm, error) {
	v, sample, _, err := r.sample(false)
	if err != nil {
		return components.CorrectionForm{}, err
	}
	return components.CorrectionForm{
		View: v, Prompts: []*benchmark.Prompt{v.Prompt},
		Correction: benchmark.Correction{Subject: benchmark.AboutSample, EntryID: v.Entry.ID, Sample: sample.ID},
	}, nil
}

func showCorrectionForm(draft draftFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		form, err := inTurn(r, draft)
		if err != nil {
			return err
		}
		form.ID = benchmark.NewID()
		return show(c, http.StatusOK, components.CorrectPage(form))
	}
}

func (s *Server) postCorrection(draft draftFunc) handlerFunc {
	return func(r *request, c echo.Context) error {
		form, err := inTurn(r, draft)
		if err != nil {
			return err
		}
		if err = s.propose(r, c, &form); err == nil {
			return show(c, http.StatusOK, components.ThanksPage(form))
		}
		if status, refusal, ok := formError(c, err); ok {
			form.Refusal = refusal
			return show(c, status, components.CorrectPage(form))
		}
		return err
	}
}

// propose fills the form in from what was sent. Whichever revision the reader looked at, it is today's that is corrected.
func (s *Server) propose(r *request, c echo.Context, form *components.CorrectionForm) error {
	typed := c.Request().PostFormValue
	form.ID = typed("id")
	form.Verdict = benchmark.Verdict(typed("verdict"))
	form.SameAs = typed("same_as")
	form.Prompt = typed("prompt")
	if form.Prompt == "" && len(form.Prompts) == 1 {
		form.Prompt = form.Prompts[0].ID
	}
	form.Reason = typed("reason")
	form.Source = typed("source")
	form.Tie = typed("tie")
	form.Credit = typed("credit")
	b := form.View.Board.Benchmark
	form.IsAddition = form.IsNew()
	if form.IsAddition {
		form.Verdict = benchmark.Belongs
		form.Dimension, form.Text = typed("dimension"), typed("descriptor")
	}
	if err := s.Corrections.CountAttempt(r.ctx, clientOf(c)); err != nil {
		return err
	}
	isOffered := slices.ContainsFunc(form.Prompts, func(p *benchmark.Prompt) bool { return p.ID == form.Prompt })
	needsNoPrompt := form.Verdict == benchmark.Same && form.Prompt == ""
	if !isOffered && !needsNoPrompt {
		return benchmark.FieldErrorf(benchmark.Invalid, "prompt", "must be one of the prompts that the form offers")
	}
	needsDimension := form.Subject == benchmark.AboutReference || form.Subject == benchmark.AboutQuestion
	if needsDimension && !slices.Contains(b.DimensionIDs(), form.Dimension) {
		return benchmark.FieldErrorf(benchmark.Invalid, "dimension", "has the unknown dimension %s (valid: %s)",
			text.Quote(form.Dimension), text.Join(b.DimensionIDs()))
	}
	today, err := r.snapshot.Board(r.ctx, b.ID, catalog.Pin{})
	if err != nil {
		return err
	}
	return s.Corrections.Propose(r.ctx, today, form.Correction, clientOf(c))
}
