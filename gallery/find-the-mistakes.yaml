loopwright: 1
name: Find the mistakes
description: A refund desk with six mistakes that are easy to make, each with a fix waiting in the Problems panel.

models:
  default: { provider: openai, name: gpt-4.1-mini, temperature: 0 }

state:
  complaint: { type: string, input: true, description: What the customer wrote }
  order_id: { type: string, input: true }
  refund_due: { type: boolean }
  receipt: { type: string, description: The payment provider's reference for the refund }
  reply: { type: string }

tools:
  get_order:
    description: Get an order's items and delivery status.
    effect: read
    http: { url: "${SHOP_URL}/orders/{order_id}" }
    parameters: &order
      type: object
      properties: { order_id: { type: string } }
      required: [order_id]
    returns:
      type: object
      properties: { items: { type: array, items: { type: string } }, delivered: { type: boolean } }
      required: [items, delivered]
  refund_order:
    description: Pay an order back in full.
    effect: destructive
    http: { method: POST, url: "${SHOP_URL}/orders/{order_id}/refunds" }
    parameters: *order
    returns: { type: string }
    retries: 2
    on_error: raise

nodes:
  start: { kind: entry, title: Complaint }
  assess:
    kind: agent
    title: Assess the claim
    system_prompt: You decide on refunds. One is due when an order never arrived or arrived damaged.
    prompt: "Order {order_id}. The customer writes: {compliant}"
    writes: [refund_due]
    tools: [get_order]
    max_tool_iterations: 5
    iteration_warning_message: You have {remaining} of {limit} {unit} left. Decide from what you know.
  decide: { kind: router, title: "Refund due?", decided_by: rules }
  refund:
    kind: tool
    title: Refund
    tool: refund_order
    arguments: { order_id: "{order_id}" }
    writes: [receipt]
  write_reply:
    kind: agent
    title: Write the reply
    system_prompt: You answer complaints kindly and briefly. Mention a refund only if it has a receipt.
    prompt: |-
      The customer wrote: {complaint}
      Refund receipt: {receipt}
    writes: [reply]
    max_tool_iterations: 0
  check_tone:
    kind: router
    title: Check the tone
    system_prompt: You judge whether a reply is kind, clear and free of blame.
    reads: [reply]
  translate:
    kind: agent
    title: Translate
    system_prompt: You translate customers' messages into English.
    prompt: "{complaint}"
    max_tool_iterations: 0
  ready: { kind: end, title: Ready to send }

edges:
  - { from: start, to: assess }
  - { from: assess, to: decide }
  - { from: decide, to: refund, when: [{ variable: refund_due, is: equal, value: true }] }
  - { from: decide, to: write_reply }
  - { from: refund, to: write_reply }
  - { from: write_reply, to: check_tone }
  - { from: check_tone, to: ready, description: Kind and clear, fallback: true }
  - { from: check_tone, to: write_reply, description: Needs rewording }
