"""Following and cancelling background work."""

from flask import Blueprint, Response

from ..context import jobs, json_response

blueprint = Blueprint("jobs", __name__)

_WAIT_SECONDS = 0.1


@blueprint.get("/api/jobs/<job_id>")
def job_status(job_id: str) -> Response:
    job = jobs()[job_id]
    job.thread.join(_WAIT_SECONDS)  # The page asks again at once, so this sets its pace.
    return json_response(job.status)


@blueprint.delete("/api/jobs/<job_id>")
def cancel_job(job_id: str) -> Response:
    jobs()[job_id].cancel()
    return json_response({})
