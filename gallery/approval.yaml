loopwright: 1
name: Approval before deleting
description: An agent proposes which old backups to delete, a person settles the list, and the deletion itself waits for approval.

models:
  default: { provider: openai, name: gpt-4.1-mini, temperature: 0 }

state:
  project: { type: string, input: true, description: The project whose backups take too much room }
  policy: { type: string, default: Keep the last 14 days and the first backup of each month. }
  backups:
    type: array
    items: { type: string }
    description: The ids of the backups to delete
  summary: { type: string, description: "What would go, what would stay, and the room saved" }

tools:
  list_backups:
    description: List a project's backups, newest first.
    effect: read
    http:
      url: "${STORAGE_URL}/projects/{project}/backups"
      headers: { Authorization: "Bearer ${STORAGE_TOKEN}" }
    parameters:
      type: object
      properties: { project: { type: string }, page: { type: integer, minimum: 1, default: 1 } }
      required: [project]
    returns:
      type: array
      items:
        type: object
        properties: { id: { type: string }, taken_on: { type: string }, gigabytes: { type: number } }
        required: [id, taken_on, gigabytes]
    timeout_seconds: 10
    on_error: raise
  delete_backups:
    description: Delete backups for good.
    effect: destructive
    http:
      method: POST
      url: "${STORAGE_URL}/projects/{project}/deletions"
      headers: { Authorization: "Bearer ${STORAGE_TOKEN}" }
    parameters:
      type: object
      properties: { project: { type: string }, ids: { type: array, items: { type: string } } }
      required: [project, ids]
    returns:
      type: object
      properties: { deleted: { type: integer } }
      required: [deleted]
    timeout_seconds: 60
    on_error: raise

nodes:
  start: { kind: entry, title: Clean-up }
  propose:
    kind: agent
    title: Propose a list
    system_prompt: |-
      You choose backups to delete under a retention policy. You cannot delete any yourself.
      When in doubt, keep a backup. Always keep the newest one.
    prompt: "Which backups of {project} can go? The policy: {policy}"
    writes: [backups, summary]
    tools: [list_backups]
    max_tool_iterations: 10
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Propose only backups that you have seen.
    loop_mode: continue
    loop_feedback: routing_reason
  decide:
    kind: router
    title: Ask the owner
    decided_by: person
    prompt: |-
      {summary}

      Delete these backups of {project}? {backups}
  delete:
    kind: tool
    title: Delete the backups
    tool: delete_backups
    arguments: { project: "{project}", ids: "{backups}" }
  deleted: { kind: end, title: Deleted }
  unconfirmed: { kind: end, title: Not confirmed, status: failed }
  kept: { kind: end, title: Nothing deleted }

edges:
  - { from: start, to: propose }
  - { from: propose, to: decide }
  - { from: decide, to: delete, description: Delete them }
  - { from: decide, to: kept, description: Keep everything }
  - { from: decide, to: propose, description: Change the list, max_times: 3 }
  - { from: delete, to: deleted }
  - { from: delete, to: unconfirmed, failure: true }

scenarios:
  The deletion is approved:
    nodes: { decide: [{ route: delete }] }
    expect: { path: [start, propose, decide, delete, deleted], attempts: { delete_backups: 1 } }
  The deletion is denied:
    nodes: { decide: [{ route: delete }] }
    people: { delete_backups: [says_no] }
    expect: { status: failed, attempts: { delete_backups: 0 } }
  The deletion hangs:
    description: Nobody knows whether it happened, so it is not tried again.
    nodes: { decide: [{ route: delete }] }
    tools: { delete_backups: [hangs] }
    expect: { visits: { unconfirmed: 1 }, attempts: { delete_backups: 1 } }
