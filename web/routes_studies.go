package web

import "cultureboard/internal/route"

// ofStudy routes a page of a study's private board, for those who may see that.
func (r router) ofStudy(path string, handler handlerFunc) {
	r.fresh(route.StudyPath(":submission")+path, r.onStudyBoard(handler))
}

// studies routes a study's forms, its entries' private pages, and its API. Its board's pages are routed with the public
// ones, and a maintainer decides on it where they do on any submission.
func (r router) studies() {
	r.fresh(route.NewStudy, sharedForm("Add your benchmark", r.showNewStudy))
	r.echo.POST(route.NewStudy, r.withRequest(r.postNewStudy), noStore, sameOrigin)
	r.cached(route.StudyExamples+":file", studyExample)

	own := route.StudyPath(":submission")
	r.fresh(own, r.showStudy)
	r.fresh(own+route.StudyPlan, r.withOwnStudy(r.showPlanForm))
	r.form(own+route.StudyPlan, r.withOwnStudy(r.postPlanForm))
	r.fresh(own+route.StudyTable, r.withOwnStudy(r.showTableForm))
	r.echo.POST(own+route.StudyTable, r.withRequest(r.withOwnStudy(r.postTableForm)), noStore, sameOrigin)
	r.form(own+"/request-review", r.asSubmitter(r.Submissions.RequestReview, backToStudy))
	r.form(own+"/withdraw", r.asSubmitter(r.Submissions.Withdraw, backToStudy))

	entry := route.EntryPath(":entry")
	r.ofStudy(entry, uncached(withEntry(entryPage)))
	r.ofStudy(entry+route.SamplePage, uncached(samplePage))
	r.ofStudy(entry+route.SampleMedia, r.serveMedia)
	r.ofStudy(entry+route.SampleThumbnail, r.serveMedia)
	r.ofStudy(entry+route.EntryHints, r.serveHints)

	r.echo.POST(route.API+"/studies", r.postStudy, noStore)
	r.fresh(route.API+own, r.getSubmission)
	r.echo.POST(route.API+own+route.StudyTable, r.withRequest(r.withOwnStudy(r.postStudyTable)), noStore)
	r.fresh(route.API+own+route.StudyPlan, r.withOwnStudy(r.getStudyPlan))
	r.apiAction(own+route.StudyPlan, r.withOwnStudy(r.postStudyPlan))
	r.deciding(own)
}
