// Gives a function that sends a request to a widget's Python side, and resolves to its reply.
export function asking(model) {
  const waiting = new Map();
  model.on("msg:custom", (reply) => {
    waiting.get(reply.id)?.(reply);
    waiting.delete(reply.id);
  });
  return (request, buffers) =>
    new Promise((resolve) => {
      const id = Math.random(); // other views of the same widget hear the reply too
      waiting.set(id, resolve);
      model.send({ ...request, id }, undefined, buffers);
    });
}
