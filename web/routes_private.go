package web

import (
	"cultureboard/internal/route"
)

// submitting routes the form, a submission's private pages, and their API.
func (r router) submitting() {
	r.read("/submit", r.streamed(r.showSubmitForm), unshared)
	r.echo.POST("/submit", r.streamed(r.postSubmitForm), unshared, sameOrigin)
	for _, format := range []string{"csv", "jsonl"} {
		r.kept(route.API+route.BoardPath(":benchmark", "")+"/template."+format, template(format))
	}

	own := route.SubmissionPath(":submission")
	r.read(own, r.streamed(r.showSubmission), unshared)
	r.echo.POST(own+"/request-review", r.streamed(r.fromSubmitterForm(r.submissions.RequestReview)), unshared, sameOrigin, smallBody)
	r.echo.POST(own+"/withdraw", r.streamed(r.fromSubmitterForm(r.submissions.Withdraw)), unshared, sameOrigin, smallBody)
	private := func(path string, send sender) { r.read(own+path, r.streamed(r.privately(send)), unshared) }
	for section, page := range boardPages {
		private(string(section), once(page))
	}
	private(route.PrivateEntry, once(entryPage))
	private(route.PrivateEntry+route.SamplePage, once(samplePage))
	private(route.PrivateEntry+route.SampleMedia, r.serveMedia)
	private(route.PrivateEntry+route.SampleThumbnail, r.serveThumbnail)
	private(route.PrivateEntry+route.EntryHints, serveHints)

	r.echo.POST(route.API+"/submissions", r.postSubmission, unshared)
	r.read(route.API+own, r.streamed(r.getSubmission), unshared)
	act := func(path string, send sender) { r.echo.POST(route.API+path, r.streamed(send), unshared, smallBody) }
	act(own+"/request-review", r.fromSubmitter(r.submissions.RequestReview))
	act(own+"/withdraw", r.fromSubmitter(r.submissions.Withdraw))
	act(own+"/approve", r.withToken(r.approve, r.getSubmission))
	act(own+"/reject", r.withToken(r.reject, r.getSubmission))
	act(route.EntryPath(":entry")+"/retract", r.withToken(r.retract, noContent))
}

// correcting routes readers' corrections and reports.
func (r router) correcting() {
	for path, draft := range map[string]drafter{
		route.BoardPath(":benchmark", route.Correct):   draftCorrection,
		route.EntryPath(":entry") + route.SampleReport: draftReport,
	} {
		r.read(path, r.streamed(showCorrectionForm(draft)), unshared)
		r.echo.POST(path, r.streamed(r.postCorrection(draft)), unshared, sameOrigin, smallBody)
	}
}

// reviewing routes the maintainers' pages.
func (r router) reviewing() {
	r.read(signInPath, r.streamed(showSignIn), unshared)
	r.echo.POST(signInPath, r.streamed(r.signIn), unshared, sameOrigin, smallBody)

	page := func(path string, show deskPage) { r.read(route.Review+path, r.streamed(r.atDesk(show)), unshared) }
	form := func(path string, do maintainerAct) {
		r.echo.POST(route.Review+path, r.streamed(r.fromDesk(do)), unshared, sameOrigin, smallBody)
	}
	page("", r.queuePage)
	page("/log", r.logPage)
	form("/sign-out", r.signOut)
	page("/submissions/:submission", r.reviewPage)
	form("/submissions/:submission/approve", r.approve)
	form("/submissions/:submission/reject", r.reject)
	page("/benchmarks/:benchmark", r.benchmarkDeskPage)
	form("/benchmarks/:benchmark/release", r.release)
	form("/entries/:entry/retract", r.retract)
	page("/corrections/:correction", r.correctionPage)
	form("/corrections/:correction/accept", r.acceptCorrection)
	form("/corrections/:correction/decline", r.declineCorrection)
	page("/entries/:entry"+route.SamplePage, hidingPage)
	form("/entries/:entry"+route.SamplePage, r.hide)
}
