"""Scripts that the build runs in Pyodide under Node.js. Each defines `main(argument) -> str`."""
