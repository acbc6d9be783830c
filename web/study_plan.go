package web

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"cultureboard/components"
	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake/study"
	"cultureboard/internal/submission"
	"cultureboard/internal/view"
)

// planForm reads a study's files, and fills the form in from a plan and from what that leaves to be guessed.
func (s *Server) planForm(r *request, c echo.Context, sub benchmark.Submission,
	plan study.Plan) (form components.PlanForm, err error) {
	form.Study, err = s.ownStudyView(r, sub)
	if err != nil {
		return form, err
	}
	form.Outline, err = s.Submissions.OutlineStudy(r.ctx, sub, plan, clientOf(c))
	if err != nil {
		return form, err
	}
	form.Typed = view.ChoicesOf(form.Outline, sub.Contact)
	return form, nil
}

func (s *Server) showPlanForm(r *request, c echo.Context, sub benchmark.Submission) error {
	if !submission.CanRevise(sub) {
		return backToStudy(r, c)
	}
	if err := s.Submissions.MayRead(r.ctx, clientOf(c)); err != nil {
		return err
	}
	plan, err := submission.PlanOf(sub)
	if err != nil {
		return err
	}
	form, err := s.planForm(r, c, sub, plan)
	if err != nil {
		return err
	}
	return show(c, http.StatusOK, components.PlanPage(form))
}

// postPlanForm builds the board, unless the author needs or wants another look. Where it does not, it keeps what was
// typed.
func (s *Server) postPlanForm(r *request, c echo.Context, sub benchmark.Submission) error {
	sent, err := c.FormParams()
	if err != nil {
		return benchmark.Errorf(benchmark.Invalid,
			"the form did not arrive whole, and nothing was done; please send it again")
	}
	typed := view.ReadPlanChoices(sent)
	plan, refusal := typed.ToPlan()
	shown, err := s.ownStudyView(r, sub)
	if err != nil {
		return err
	}
	// Another tab has replaced the table, so this form's choices are of other columns.
	if sent.Get("shown_files") != shown.FilesKey() {
		stored, err := submission.PlanOf(sub)
		if err != nil {
			return err
		}
		plan.Method, plan.Columns, plan.Dimensions = stored.Method, stored.Columns, stored.Dimensions
		typed.ShownMethod, refusal = "", nil
	}
	overLimit := s.Submissions.MayRead(r.ctx, clientOf(c))
	if refusal == nil && overLimit == nil && !typed.HasUnseenChoices() && !sent.Has(components.LookAgain) {
		refusal = s.Submissions.BuildStudy(r.ctx, sub, plan, typed.Contact, clientOf(c))
		if refusal == nil {
			return backToStudy(r, c)
		}
		if benchmark.CodeOf(refusal) == benchmark.Conflict {
			return s.unlessBuilt(r, c, plan, refusal)
		}
	}
	if err := s.Submissions.KeepPlan(r.ctx, sub, plan, typed.Contact); err != nil || overLimit != nil {
		return cmp.Or(err, overLimit)
	}
	form, err := s.planForm(r, c, sub, plan)
	if err != nil {
		return cmp.Or(refusal, err)
	}
	form.Typed, form.HasNewChoices = form.Typed.Keeping(typed), typed.HasUnseenChoices()
	if refusal == nil {
		return show(c, http.StatusOK, components.PlanPage(form))
	}
	status, why, ok := formError(c, refusal)
	if !ok {
		return refusal
	}
	form.Refusal = why
	return show(c, status, components.PlanPage(form))
}

// unlessBuilt takes the second click of two for success. Another tab's form, with other choices, gets the refusal.
func (s *Server) unlessBuilt(r *request, c echo.Context, plan study.Plan, refusal error) error {
	isBuilt, err := s.Submissions.HasPlan(r.ctx, r.params["submission"], plan)
	if err != nil || !isBuilt {
		return cmp.Or(err, refusal)
	}
	return backToStudy(r, c)
}
